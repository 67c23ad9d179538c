//! A thread that mixes sound and feeds the speaker, so that no frame waits for either. It sleeps
//! while there is nothing to hear.

use super::outlet::{Outlet, SoundFault};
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

/// Blocks of silence that follow a sound, to push its end through the system's buffers.
const TRAILING_BLOCKS: u32 = 40;
/// How long leaving waits for the speaker to close.
const LAST_CALL: Micros = Micros::millis(200);

/// What the scene in front wants to be heard, apart from its effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ambience {
    /// No game runs. The speaker is opened only for an effect.
    #[default]
    Quiet,
    /// As `Quiet`, and the effects that were sounding are cut short.
    Paused,
    /// The speaker is kept open, so that an effect does not wait for it.
    Game(Option<Music>),
}

pub enum SoundOrder {
    Set(Ambience),
    Play(SoundEffect),
}

/// Dropping it ends the thread, without waiting.
pub struct SoundThread {
    orders: Sender<SoundOrder>,
    is_heard: Arc<AtomicBool>,
    /// It becomes readable when the thread ends.
    exit_pipe: PipeReader,
    thread: JoinHandle<Result<(), SoundFault>>,
}

impl SoundThread {
    pub fn start() -> io::Result<Self> {
        let ((orders, inbox), (exit_pipe, its_end)) = (mpsc::channel(), io::pipe()?);
        let is_heard = Arc::new(AtomicBool::new(false));
        let proof = Arc::clone(&is_heard);
        let thread = std::thread::Builder::new().name("sound".into()).spawn(move || {
            let _held_until_the_end = its_end;
            signals::block_in_this_thread();
            Feeder::default().run(&inbox, &proof)
        })?;
        Ok(Self { orders, is_heard, exit_pipe, thread })
    }

    pub fn order(&self, order: SoundOrder) {
        _ = self.orders.send(order);
    }

    /// Whether a speaker has been found to work.
    pub fn is_heard(&self) -> bool {
        self.is_heard.load(Ordering::Relaxed)
    }

    /// Why it ended. Call it once it is readable.
    pub fn into_fault(self) -> SoundFault {
        self.thread.join().ok().and_then(Result::err).unwrap_or(SoundFault::Stopped)
    }

    /// Ends the thread, and gives it a moment to close the speaker.
    pub fn finish(self) {
        drop(self.orders);
        let mut poll_set = PollSet::default();
        poll_set.for_reading(&self.exit_pipe);
        _ = poll_set.wait(Some(LAST_CALL));
    }
}

impl AsFd for SoundThread {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.exit_pipe.as_fd()
    }
}

/// The thread's own state.
#[derive(Default)]
struct Feeder {
    mixer: Mixer,
    outlet: Outlet,
    ambience: Ambience,
    /// Blocks to go before it may sleep.
    blocks_owed: u32,
}

impl Feeder {
    fn run(mut self, inbox: &Receiver<SoundOrder>, proof: &AtomicBool) -> Result<(), SoundFault> {
        while let Ok(order) = inbox.recv() {
            self.obey(order);
            while self.blocks_owed > 0 {
                let has_room = self.outlet.await_room()?;
                // Orders are read last of all, so that an effect gets into the very next block.
                loop {
                    match inbox.try_recv() {
                        Ok(order) => self.obey(order),
                        Err(TryRecvError::Empty) => break,
                        Err(TryRecvError::Disconnected) => return Ok(()),
                    }
                }
                if has_room {
                    self.board()?;
                    proof.store(self.outlet.is_proven(), Ordering::Relaxed);
                }
            }
            if !matches!(self.ambience, Ambience::Game(_)) {
                self.outlet.close();
            }
        }
        Ok(())
    }

    fn obey(&mut self, order: SoundOrder) {
        match order {
            SoundOrder::Play(effect) => self.mixer.play(effect),
            SoundOrder::Set(ambience) => {
                self.ambience = ambience;
                self.mixer.set_music(if let Ambience::Game(music) = ambience {
                    music
                } else {
                    None
                });
                if ambience == Ambience::Paused {
                    self.mixer.cut_effects();
                }
            }
        }
        if !self.mixer.is_silent() || matches!(self.ambience, Ambience::Game(_)) {
            self.blocks_owed = TRAILING_BLOCKS;
        }
    }

    fn board(&mut self) -> Result<(), SoundFault> {
        self.blocks_owed -= u32::from(self.mixer.is_silent());
        self.outlet.play(&self.mixer.next_block())
    }
}
