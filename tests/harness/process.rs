//! Reads what the system reports about a running process.

use std::fs;

pub(super) fn read(process: u32, file: &str) -> String {
    fs::read_to_string(format!("/proc/{process}/{file}")).unwrap()
}

/// Returns the numbers that follow a label in one of the process's files under /proc.
pub fn figures_of(process: u32, file: &str, label: &str) -> Vec<u64> {
    let text = read(process, file);
    let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    line.split_whitespace().map_while(|word| word.parse().ok()).collect()
}

pub fn wakeups_of(process: u32) -> u64 {
    figures_of(process, "status", "voluntary_ctxt_switches:")[0]
}

pub fn descriptors_of(process: u32) -> usize {
    fs::read_dir(format!("/proc/{process}/fd")).unwrap().count()
}
