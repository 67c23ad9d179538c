//! The source against docs/architecture.md: imports run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may import from itself and from those before it.
const LAYERS: &[&str] = &[
    "text",
    "person",
    "config",
    "engine",
    "bot",
    "play",
    "sound",
    "net",
    "settings",
    "store",
    "ui",
    "sys",
    "worker",
    "failure",
    "cli",
    "records",
    "remote",
    "preferences",
    "app",
    "actions",
    "main",
];

/// The code of every file under a folder, without its comments, by the path of its module.
fn read_modules(folder: &Path, prefix: &str, modules: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}{}", path.file_stem().unwrap().display());
        assert!(!name.ends_with("::mod"), "{path:?} should be named for its folder");
        if path.is_dir() {
            read_modules(&path, &format!("{name}::"), modules);
        } else if path.extension().is_some_and(|it| it == "rs") && name != "lib" {
            let text = fs::read_to_string(&path).unwrap();
            modules.insert(
                name,
                text.lines().flat_map(|it| [it.split("//").next().unwrap(), "\n"]).collect(),
            );
        }
    }
}

fn modules() -> BTreeMap<String, String> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut modules);
    modules
}

/// Every path in some code, with the braces of `use` multiplied out.
fn paths(code: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), vec![String::new()]);
    let is_in_path = |mark: char| mark.is_alphanumeric() || mark == '_' || mark == ':';
    for part in code.split_inclusive(|mark| !is_in_path(mark)) {
        let path =
            format!("{}{}", prefixes.last().unwrap(), part.trim_end_matches(|it| !is_in_path(it)));
        if part.ends_with("::{") {
            prefixes.push(path);
            continue;
        }
        paths.extend((path.contains("::") && !path.ends_with("::")).then_some(path));
        if part.ends_with('}') && prefixes.len() > 1 {
            prefixes.pop();
        }
    }
    paths
}

fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules();
    let file_of = |from: &str, path: String| {
        let mut parts: Vec<&str> = from.split("::").collect();
        for part in path.split("::") {
            match part {
                "crate" => parts.clear(),
                "super" => _ = parts.pop(),
                name => parts.push(name),
            }
        }
        (1..=parts.len())
            .rev()
            .map(|count| parts[..count].join("::"))
            .find(|it| modules.contains_key(it))
    };
    let of = |(name, code): (&String, &String)| {
        let files = paths(code).into_iter().filter_map(|path| file_of(name, path));
        (name.clone(), files.filter(|file| file != name).collect())
    };
    modules.iter().map(of).collect()
}

#[test]
fn no_file_imports_itself_through_others() {
    let mut left = imports();
    assert!(
        left["app::router"].contains("app::scenes::solo")
            && left["engine::well"].contains("engine::cell")
    );
    let is_end = |left: &BTreeMap<String, BTreeSet<String>>, name: &String| {
        left[name].iter().all(|it| !left.contains_key(it))
            || left.values().all(|it| !it.contains(name))
    };
    while let Some(name) = left.keys().find(|name| is_end(&left, name)).cloned() {
        left.remove(&name);
    }
    assert!(left.is_empty(), "there is a cycle among {:?}", left.keys());
}

#[test]
fn layers_import_one_way_and_scenes_not_from_each_other() {
    let layer =
        |name: &str| LAYERS.iter().position(|&it| name.split("::").next() == Some(it)).unwrap();
    for (from, imported) in imports() {
        for to in imported {
            let are = |one, other| from.starts_with(one) && to.starts_with(other);
            let is_forbidden = are("ui", "store")
                || are("app::scenes::", "app::scenes")
                || are("app::scenes::", "app::router")
                || are("app::scenes::", "app::console");
            assert!(layer(&to) <= layer(&from) && !is_forbidden, "{from} imports {to}");
        }
    }
}
