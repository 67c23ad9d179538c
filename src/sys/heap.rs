//! This module tunes the allocator, to reduce the memory that each player's process uses.

/// Makes all threads share one heap. By default glibc gives each its own, whose pages stay in use
/// after the thread ends. Call this before starting any thread.
pub fn share_between_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this call takes and returns only integers, and no other thread is running.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
