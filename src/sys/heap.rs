//! The memory that each player costs a host.

/// glibc gives each thread a heap of its own, whose pages stay in use after the thread has ended. The
/// game's threads allocate too little to need that. Call this before any of them starts.
pub fn share_between_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this takes and returns plain numbers, and no other thread is running.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
