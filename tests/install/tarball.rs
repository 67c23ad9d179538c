//! The .tar.gz, as an ordinary user builds it.

use crate::checkout::Checkout;
use crate::harness::Home;
use crate::support::{SharedFiles, access, files_under, package, run};
use std::fs;
use std::os::unix::fs::{PermissionsExt, chown, symlink};

#[test]
fn everything_in_it_belongs_to_root_and_only_root_may_write() {
    for umask in ["0", "077"] {
        let checkout = Checkout::new();
        let listing = checkout
            .run(&format!("umask {umask}; cmake . >&2; cpack -G TGZ >&2; tar -tvf *.tar.gz"));
        assert!(listing.contains(" usr/local/libexec/tetrominotris/share-scores\n"), "{listing}");
        for line in listing.lines() {
            let fields: Vec<&str> = line.split_whitespace().collect();
            assert!(["drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--"].contains(&fields[0]), "{line}");
            assert!(fields[1] == "0/0" && line.contains("/tetrominotris"), "{line}");
        }
    }
}

#[test]
#[ignore = "needs root"]
fn unpacking_it_leaves_the_folders_of_the_host_and_the_scores_as_they_were() {
    let (checkout, root) = (Checkout::new(), Home::new());
    checkout.run("cmake . && cpack -G TGZ");
    let hosts = ["", "usr", "usr/local", "usr/local/bin", "elsewhere"].map(|it| root.path(it));
    for folder in &hosts {
        fs::create_dir_all(folder).unwrap();
        chown(folder, Some(1), Some(50)).unwrap();
        fs::set_permissions(folder, fs::Permissions::from_mode(0o2775)).unwrap();
    }
    symlink("../../elsewhere", root.path("usr/local/share")).unwrap();
    let mut install = root.program("sh");
    install.args([
        "-c",
        "tar -xf \"$0\" && DESTDIR=$PWD usr/local/libexec/tetrominotris/share-scores",
    ]);
    run(install.arg(package(&checkout.folder(), ".tar.gz")));
    let shared = SharedFiles::at(root.path("usr/local/var/tetrominotris/hi-scores"));
    shared.fill();

    run(&mut install);
    shared.assert_hold("precious");
    shared.assert_shared_through(&root.path("usr/local/bin/tetrominotris"));
    assert!(hosts.iter().all(|folder| access(folder) == (1, 50, 0o2775)));
    assert!(root.path("usr/local/share").is_symlink());
    let unpacked = files_under(&root.path("elsewhere"));
    assert!(!unpacked.is_empty() && unpacked.iter().all(|path| access(path).0 == 0));
}
