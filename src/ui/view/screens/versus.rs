//! The lobby, and the end of a match.

use crate::engine::Named;
use crate::play::versus::{Breach, Listing, Match, MatchState, Status, Strength, Tally, Verdict};
use crate::ui::input::Chooser;
use crate::ui::view::page::{Line, Page};

const WIDTH: i32 = 46;

/// The players come first, and then the bots, unless one user is being waited for.
pub fn lobby_page(listings: &[Listing], wanted: Option<&str>, selected: usize) -> Page {
    let mut lines = vec![Line::Blank];
    if let Some(wanted) = wanted {
        let news = match listings.iter().find(|listing| listing.user == wanted).map(|it| it.status)
        {
            Some(Status::OtherVersion) => {
                format!("{wanted} is here, but runs a different version.")
            }
            Some(Status::WaitingForAnother) => format!("{wanted} is waiting for someone else."),
            Some(_) => format!("{wanted} is in the lobby, and has your invitation."),
            None => {
                format!("The match starts when {wanted} runs tetrominotris --versus and picks you.")
            }
        };
        lines.extend([
            Line::Title(format!("Waiting for {wanted}")),
            Line::Blank,
            Line::Text(news),
            Line::Blank,
        ]);
        return Page { title: "LOBBY".into(), lines, keys: "Esc: back".into(), width: WIDTH };
    }
    lines.push(Line::Heading("Players".into()));
    for (index, Listing { user, status, .. }) in listings.iter().enumerate() {
        let status = match status {
            Status::Waiting => "is waiting",
            Status::WaitingForAnother => "waits for someone else",
            Status::InvitesUs => "challenges you: Enter plays",
            Status::Invited => "has your challenge",
            Status::OtherVersion => "runs a different version",
        };
        lines.push(Line::item(user, status, selected == index));
    }
    if listings.is_empty() {
        lines.push(Line::Note("Nobody else is waiting yet.".into()));
    }
    lines.extend([Line::Blank, Line::Heading("Bots".into())]);
    let bots = Strength::ALL.iter().zip(listings.len()..);
    lines.extend(bots.map(|(bot, index)| Line::item(bot.name(), "", selected == index)));
    lines.push(Line::Blank);
    Page { title: "LOBBY".into(), lines, keys: "Enter: challenge   Esc: back".into(), width: WIDTH }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndChoice {
    Rematch,
    Lobby,
    Menu,
    Quit,
}

impl Named for EndChoice {
    const ALL: &[Self] = &[Self::Rematch, Self::Lobby, Self::Menu, Self::Quit];

    fn name(self) -> &'static str {
        ["Rematch", "Lobby", "Menu", "Quit"][self as usize]
    }
}

pub fn end_page(game: &Match, name: &str, menu: Chooser<EndChoice>) -> Page {
    let news = match game.state() {
        MatchState::Forfeited => "You were away for ten seconds, and forfeit.".into(),
        MatchState::Broken(_) if game.verdict().is_some() => format!("{name} has left."),
        MatchState::Broken(breach) => {
            let fault = match breach {
                Breach::Left => "left",
                Breach::Silent | Breach::WeWereSilent => "was silent for ten seconds",
                Breach::StoppedReading => "stopped reading our messages",
                Breach::Flooded => "flooded the connection",
                Breach::Nonsense => "sent an invalid message",
            };
            format!("{name} {fault}, and forfeits.")
        }
        MatchState::Ready => format!("Waiting for {name} to accept a rematch."),
        _ if game.rival().is_waiting() => format!("{name} wants a rematch."),
        _ => String::new(),
    };
    let has_won =
        game.verdict().map_or(game.state() != MatchState::Forfeited, |it| it == Verdict::Won);
    let Tally { ours, theirs } = game.tally();
    let mut lines = vec![
        Line::Blank,
        Line::Title(if has_won { "You win" } else { "You lose" }.into()),
        Line::Text(format!("you {ours} - {theirs} {name}")),
        Line::Blank,
    ];
    if !news.is_empty() {
        lines.extend([Line::Text(news), Line::Blank]);
    }
    lines.extend(Line::choices(menu));
    Page { title: "MATCH OVER".into(), lines, keys: String::new(), width: 32 }
}
