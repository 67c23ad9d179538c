//! A thread that mixes sound and feeds the speaker, so that no frame waits for either. It sleeps
//! while there is nothing to hear.

use super::output::{SoundError, SpeakerOutput};
use crate::engine::Micros;
use crate::sound::{Mixer, Music, SoundEffect};
use crate::sys::poll::PollSet;
use crate::sys::signals;
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;

/// This many blocks of silence follow each sound, to push its end through the system's buffers.
const TRAILING_BLOCKS: u32 = 40;
/// How long quitting waits for the sound thread to close the speaker.
const CLOSE_TIMEOUT: Micros = Micros::millis(200);

/// What the sound thread does between effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SoundMode {
    /// No game is running, so the speaker is open only while an effect plays.
    #[default]
    Idle,
    /// This is like `Idle`, but any effects that are playing are cut short.
    Paused,
    /// A game is running, with or without music. The speaker stays open, so that effects start at
    /// once.
    Game(Option<Music>),
}

pub(crate) enum SoundCommand {
    Set(SoundMode),
    Play(SoundEffect),
}

/// Dropping this handle tells the thread to end, but does not wait for it.
pub(crate) struct SoundThread {
    commands: Sender<SoundCommand>,
    has_working_speaker: Arc<AtomicBool>,
    /// This pipe becomes readable when the thread ends, which wakes the event loop.
    exit_pipe: PipeReader,
    thread: JoinHandle<Result<(), SoundError>>,
}

impl SoundThread {
    pub(crate) fn start() -> io::Result<Self> {
        let ((commands, inbox), (exit_pipe, its_end)) = (mpsc::channel(), io::pipe()?);
        let has_working_speaker = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_working_speaker);
        let thread = std::thread::Builder::new().name("sound".into()).spawn(move || {
            let _held_until_the_end = its_end;
            signals::block_in_this_thread();
            MixingLoop::default().run(&inbox, &flag)
        })?;
        Ok(Self { commands, has_working_speaker, exit_pipe, thread })
    }

    pub(crate) fn send(&self, command: SoundCommand) {
        _ = self.commands.send(command);
    }

    pub(crate) fn has_working_speaker(&self) -> bool {
        self.has_working_speaker.load(Ordering::Relaxed)
    }

    /// Returns why the thread ended. It blocks unless the exit pipe has become readable.
    pub(crate) fn into_error(self) -> SoundError {
        self.thread.join().ok().and_then(Result::err).unwrap_or(SoundError::Stopped)
    }

    /// Ends the thread, and gives it a moment to close the speaker.
    pub(crate) fn finish(self) {
        drop(self.commands);
        let mut poll_set = PollSet::default();
        poll_set.for_reading(&self.exit_pipe);
        _ = poll_set.wait(Some(CLOSE_TIMEOUT));
    }
}

impl AsFd for SoundThread {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.exit_pipe.as_fd()
    }
}

#[derive(Default)]
struct MixingLoop {
    mixer: Mixer,
    output: SpeakerOutput,
    mode: SoundMode,
    blocks_until_sleep: u32,
}

impl MixingLoop {
    fn run(
        mut self,
        inbox: &Receiver<SoundCommand>,
        has_working_speaker: &AtomicBool,
    ) -> Result<(), SoundError> {
        while let Ok(command) = inbox.recv() {
            self.apply(command);
            while self.blocks_until_sleep > 0 {
                let has_room = self.output.await_room()?;
                // Commands are read after the wait, so that a new effect gets into the very next
                // block.
                loop {
                    match inbox.try_recv() {
                        Ok(command) => self.apply(command),
                        Err(TryRecvError::Empty) => break,
                        Err(TryRecvError::Disconnected) => return Ok(()),
                    }
                }
                if has_room {
                    self.play_block()?;
                    has_working_speaker.store(self.output.is_working(), Ordering::Relaxed);
                }
            }
            if !matches!(self.mode, SoundMode::Game(_)) {
                self.output.close();
            }
        }
        Ok(())
    }

    fn apply(&mut self, command: SoundCommand) {
        match command {
            SoundCommand::Play(effect) => self.mixer.play(effect),
            SoundCommand::Set(mode) => {
                self.mode = mode;
                let music = if let SoundMode::Game(music) = mode { music } else { None };
                self.mixer.set_music(music);
                if mode == SoundMode::Paused {
                    self.mixer.stop_effects();
                }
            }
        }
        if !self.mixer.is_silent() || matches!(self.mode, SoundMode::Game(_)) {
            self.blocks_until_sleep = TRAILING_BLOCKS;
        }
    }

    fn play_block(&mut self) -> Result<(), SoundError> {
        self.blocks_until_sleep -= u32::from(self.mixer.is_silent());
        self.output.play(&self.mixer.next_block())
    }
}
