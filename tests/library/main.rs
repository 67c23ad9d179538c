//! Everything that can be tested without a terminal.

#[path = "../harness/club.rs"]
#[allow(dead_code, reason = "the terminal tests and the benchmark use the rest")]
mod club;

mod audience;
mod boards;
mod bot;
mod check;
mod clock;
mod decoder;
mod edits;
mod export;
mod first_dial;
mod flow_control;
mod frames;
mod fumens;
mod grid;
mod guests;
mod handling;
mod initials;
mod keymaps;
mod ladder;
mod layout;
mod lease;
mod logs;
mod looks;
mod match_screens;
mod modern;
mod modes;
mod net;
mod news;
mod notation;
mod one_result;
mod perfect_clear;
mod practice;
mod presence;
mod redial;
mod rooms;
mod rule_sets;
mod scores;
mod shared_files;
mod simulated_host;
mod simulated_players;
mod sound;
mod standings;
mod standings_screens;
mod stores;
mod structure;
mod support;
mod themes;
mod turbo;
mod versus;
