//! Sound output through a child process, such as `pacat`, that reads samples from a pipe. The game
//! links no sound library, so it also runs on a host that has none.

use super::speaker::{OpenSpeaker, Speaker};
use crate::sound::{SAMPLE_RATE, SampleBlock};
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::prctl::set_pdeathsig;
use nix::sys::signal::{SigSet, Signal, killpg};
use nix::unistd::{Pid, setsid};
use std::io::{self, ErrorKind, PipeWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// The sound players, in the order in which to try them. `pacat` also works with PipeWire. Newer
/// versions of `pw-cat` need `--raw`, and older ones refuse it.
pub(crate) const SPEAKERS: &[OpenSpeaker] = &[
    || start("pacat", "--format=s16le --latency-msec=30 --client-name=tetrominotris"),
    || start("pw-cat", "--playback --format=s16 --latency=20ms --media-role=Game --raw -"),
    || start("pw-cat", "--playback --format=s16 --latency=20ms --media-role=Game -"),
    || start("aplay", "-q -t raw --format=S16_LE --buffer-time=40000 --period-time=10000"),
];
pub(crate) const NO_SPEAKER: &str = "No sound: none of pacat, pw-cat and aplay can play here";

struct PlayerProcess {
    child: Child,
    samples: PipeWriter,
}

fn start(program: &str, options: &str) -> io::Result<Box<dyn Speaker>> {
    let (child_input, samples) = io::pipe()?;
    // A pipe of the minimum size is writable only once the previous block has been read.
    fcntl(&samples, FcntlArg::F_SETPIPE_SZ(1))?;
    fcntl(&samples, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    let mut command = Command::new(program);
    command.args(["--channels=1", &format!("--rate={SAMPLE_RATE}")]).args(options.split(' '));
    command.stdin(child_input).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: `detach` only makes system calls, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(detach) };
    Ok(Box::new(PlayerProcess { child: command.spawn()?, samples }))
}

/// Detaches the child from the terminal, and has the kernel kill it when the parent thread ends.
fn detach() -> io::Result<()> {
    setsid()?;
    set_pdeathsig(Signal::SIGKILL)?;
    // The child has inherited the signal mask of the sound thread, which blocks every signal.
    Ok(SigSet::empty().thread_set_mask()?)
}

impl Speaker for PlayerProcess {
    fn await_room(&mut self, timeout: Duration) -> io::Result<bool> {
        let mut pipe = [PollFd::new(self.samples.as_fd(), PollFlags::POLLOUT)];
        poll(&mut pipe, PollTimeout::try_from(timeout).unwrap_or(PollTimeout::MAX))?;
        match pipe[0].revents() {
            Some(PollFlags::POLLOUT) => Ok(true),
            Some(events) if events.is_empty() => Ok(false),
            _ => Err(ErrorKind::BrokenPipe.into()),
        }
    }

    fn play(&mut self, block: &SampleBlock) -> io::Result<()> {
        self.samples.write_all(block.map(i16::to_le_bytes).as_flattened())
    }
}

impl Drop for PlayerProcess {
    fn drop(&mut self) {
        // The whole group is killed, because the child may be a script that wraps the real player.
        _ = killpg(Pid::from_raw(self.child.id() as i32), Signal::SIGKILL);
        drop(self.child.wait());
    }
}
