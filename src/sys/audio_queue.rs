//! Sound output on macOS. The system's only player, `afplay`, cannot read a pipe, so the samples go
//! to an audio queue of the AudioToolbox framework, which every installation has.

use super::speaker::{OpenSpeaker, Speaker};
use crate::sound::{SAMPLE_RATE, SampleBlock};
use std::ffi::c_void;
use std::io::{self, ErrorKind};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

pub(crate) const SPEAKERS: &[OpenSpeaker] = &[AudioQueue::open];
pub(crate) const NO_SPEAKER: &str = "No sound: the system's audio output cannot be opened";

/// The number of audio buffers. Each buffer holds one block of samples.
const BUFFER_COUNT: usize = 4;
const BLOCK_BYTES: u32 = size_of::<SampleBlock>() as u32;
const SAMPLE_BYTES: u32 = size_of::<i16>() as u32;
const LINEAR_PCM: u32 = u32::from_be_bytes(*b"lpcm");
const IS_SIGNED_INTEGER: u32 = 1 << 2;
const IS_PACKED: u32 = 1 << 3;

/// This struct mirrors AudioToolbox's `AudioStreamBasicDescription`.
#[repr(C)]
struct Format {
    sample_rate: f64,
    id: u32,
    flags: u32,
    bytes_per_packet: u32,
    frames_per_packet: u32,
    bytes_per_frame: u32,
    channels: u32,
    bits_per_channel: u32,
    reserved: u32,
}

const FORMAT: Format = Format {
    sample_rate: SAMPLE_RATE as f64,
    id: LINEAR_PCM,
    flags: IS_SIGNED_INTEGER | IS_PACKED,
    bytes_per_packet: SAMPLE_BYTES,
    frames_per_packet: 1,
    bytes_per_frame: SAMPLE_BYTES,
    channels: 1,
    bits_per_channel: i16::BITS,
    reserved: 0,
};

/// This struct mirrors the first fields of `AudioQueueBuffer`, which only the system allocates.
#[repr(C)]
struct Buffer {
    capacity: u32,
    data: *mut c_void,
    bytes_used: u32,
}

/// A buffer that the system has finished playing.
struct PlayedBuffer(*mut Buffer);

// SAFETY: any thread may fill and enqueue a buffer, and only one thread owns it at a time.
unsafe impl Send for PlayedBuffer {}

type Queue = *mut c_void;
type Status = i32;

#[link(name = "AudioToolbox", kind = "framework")]
unsafe extern "C" {
    fn AudioQueueNewOutput(
        format: *const Format,
        callback: unsafe extern "C" fn(*const c_void, Queue, *mut Buffer),
        context: *const c_void,
        run_loop: *const c_void,
        run_loop_mode: *const c_void,
        flags: u32,
        queue: *mut Queue,
    ) -> Status;
    fn AudioQueueAllocateBuffer(queue: Queue, bytes: u32, buffer: *mut *mut Buffer) -> Status;
    fn AudioQueueEnqueueBuffer(
        queue: Queue,
        buffer: *mut Buffer,
        description_count: u32,
        descriptions: *const c_void,
    ) -> Status;
    fn AudioQueueStart(queue: Queue, time: *const c_void) -> Status;
    fn AudioQueueStop(queue: Queue, is_immediate: u8) -> Status;
    fn AudioQueueDispose(queue: Queue, is_immediate: u8) -> Status;
}

fn check(status: Status) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::other(format!("audio status {status}"))) }
}

/// # Safety
/// `context` must point to a live `SyncSender<PlayedBuffer>`.
unsafe extern "C" fn on_played(context: *const c_void, _: Queue, buffer: *mut Buffer) {
    // SAFETY: the caller guarantees that `context` points to a live sender.
    _ = unsafe { &*context.cast::<SyncSender<PlayedBuffer>>() }.try_send(PlayedBuffer(buffer));
}

struct AudioQueue {
    queue: Queue,
    /// This field keeps the sender alive, because the queue's callback holds a pointer to it.
    _sender: Arc<SyncSender<PlayedBuffer>>,
    played: Receiver<PlayedBuffer>,
    /// The buffers that the system is not using, and that can be filled.
    free: Vec<*mut Buffer>,
    is_started: bool,
}

impl AudioQueue {
    fn open() -> io::Result<Box<dyn Speaker>> {
        let (sender, played) = mpsc::sync_channel::<PlayedBuffer>(BUFFER_COUNT);
        let (sender, mut queue) = (Arc::new(sender), null_mut());
        let context = Arc::as_ptr(&sender).cast();
        // SAFETY: the format is only read, and the context is kept until the queue is disposed of.
        check(unsafe {
            AudioQueueNewOutput(&FORMAT, on_played, context, null(), null(), 0, &raw mut queue)
        })?;
        let mut this = Self { queue, _sender: sender, played, free: Vec::new(), is_started: false };
        for _ in 0..BUFFER_COUNT {
            let mut buffer = null_mut();
            // SAFETY: the queue is open, and it frees its buffers when it is disposed of.
            check(unsafe { AudioQueueAllocateBuffer(queue, BLOCK_BYTES, &raw mut buffer) })?;
            this.free.push(buffer);
        }
        Ok(Box::new(this))
    }
}

impl Speaker for AudioQueue {
    fn await_room(&mut self, timeout: Duration) -> io::Result<bool> {
        let wait = if self.free.is_empty() { timeout } else { Duration::ZERO };
        let played = self.played.recv_timeout(wait).into_iter().chain(self.played.try_iter());
        self.free.extend(played.map(|PlayedBuffer(buffer)| buffer));
        // An empty queue is stopped, or its clock would run on and it would skip the next blocks.
        if self.free.len() == BUFFER_COUNT && std::mem::take(&mut self.is_started) {
            // SAFETY: the queue is open.
            check(unsafe { AudioQueueStop(self.queue, true.into()) })?;
        }
        Ok(!self.free.is_empty())
    }

    fn play(&mut self, block: &SampleBlock) -> io::Result<()> {
        let buffer = self.free.pop().ok_or(ErrorKind::WouldBlock)?;
        // SAFETY: the system is not using a free buffer, and each has room for one block.
        check(unsafe {
            (*buffer).data.cast::<SampleBlock>().write_unaligned(*block);
            (*buffer).bytes_used = BLOCK_BYTES;
            AudioQueueEnqueueBuffer(self.queue, buffer, 0, null())
        })?;
        if self.free.is_empty() && !std::mem::replace(&mut self.is_started, true) {
            // SAFETY: the queue is open, and a null time means now.
            check(unsafe { AudioQueueStart(self.queue, null()) })?;
        }
        Ok(())
    }
}

impl Drop for AudioQueue {
    fn drop(&mut self) {
        // SAFETY: the queue is open, and makes no callback once an immediate disposal has returned.
        unsafe { AudioQueueDispose(self.queue, true.into()) };
    }
}
