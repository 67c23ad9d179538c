//! The real program, on a pseudo-terminal.

#[path = "../harness/mod.rs"]
mod harness;

mod boards;
mod bytes;
mod flags;
mod guests;
mod high_scores;
mod host;
mod host_start;
mod keyboard;
mod ladder;
mod leaving;
mod links;
mod manual;
mod menu;
mod multiplexers;
mod playing;
mod practice;
mod real_ssh;
mod records;
mod remote;
mod replays;
mod resume;
mod rooms;
mod saved_games;
mod screens;
mod serve;
mod shared_files;
mod sockets;
mod sound;
mod sound_players;
mod spy;
mod standings;
mod stray_keys;
mod title;
mod two_players;
mod versus;
mod waiting;
mod watching;
