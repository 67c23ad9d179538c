//! Installing and packaging, and the installed game between two Unix users.

#[path = "../harness/mod.rs"]
mod harness;

mod build;
mod cargo;
mod checkout;
mod deb;
mod make;
mod support;
mod tarball;
mod two_users;
