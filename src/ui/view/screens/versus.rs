//! The lobby page, and the page that shows the result of a match.

use crate::engine::{Named, Preset};
use crate::play::versus::{Breach, Listing, Match, MatchState, Status, Strength, Tally, Verdict};
use crate::ui::input::ChoiceList;
use crate::ui::view::digits;
use crate::ui::view::page::{DigitColor, Page, PageLine};
use crate::ui::view::scale::Scale;
use strum::{IntoStaticStr, VariantArray};

const WIDTH: i32 = 46;

/// Builds the lobby page, which lists the waiting players, then the bots, then "Play alone". If
/// `wanted` names a user, the page only shows the wait for that user. `problem` is the reason why
/// no players can be listed.
pub fn lobby_page(
    listings: &[Listing],
    wanted: Option<&str>,
    problem: Option<String>,
    selected: usize,
) -> Page {
    let page =
        |lines, keys: &str| Page { title: "LOBBY".into(), lines, keys: keys.into(), width: WIDTH };
    let mut lines = vec![PageLine::Blank];
    if let Some(wanted) = wanted {
        let title = PageLine::Title(format!("Waiting for {wanted}"));
        let text = PageLine::Text(problem.unwrap_or_else(|| wait_status(listings, wanted)));
        lines.extend([title, PageLine::Blank, text, PageLine::Blank]);
        return page(lines, "Enter: play while you wait   Esc: leave");
    }
    lines.push(PageLine::Heading("Players".into()));
    for (index, Listing { user, status, preset, .. }) in listings.iter().enumerate() {
        let status = match status {
            Status::Waiting => "is waiting",
            Status::WaitingForAnother => "waits for someone else",
            Status::InvitesUs => "challenges you: Enter plays",
            Status::Invited => "has your challenge",
            Status::OtherVersion => "runs a different version",
        };
        let rules = if *preset == Preset::Turbo { " (turbo)" } else { "" };
        lines.push(PageLine::item(format!("{user}{rules}"), status, selected == index));
    }
    if listings.is_empty() {
        lines.push(PageLine::Note(problem.unwrap_or("Nobody else is waiting yet.".into())));
    }
    lines.extend([PageLine::Blank, PageLine::Heading("While you wait".into())]);
    let bots = Strength::ALL.iter().zip(listings.len()..);
    lines.extend(bots.map(|(bot, index)| PageLine::item(bot.name(), "", selected == index)));
    let is_alone_selected = selected == listings.len() + Strength::ALL.len();
    lines.extend([PageLine::item("Play alone", "", is_alone_selected), PageLine::Blank]);
    page(lines, "Enter: choose   Esc: stop waiting")
}

fn wait_status(listings: &[Listing], wanted: &str) -> String {
    match listings.iter().find(|listing| listing.user == wanted).map(|it| it.status) {
        Some(Status::OtherVersion) => format!("{wanted} is here, but runs a different version."),
        Some(Status::WaitingForAnother) => format!("{wanted} is waiting for someone else."),
        Some(_) => format!("{wanted} is in the lobby, and has your invitation."),
        None => {
            format!("The match starts when {wanted} runs tetrominotris --versus and picks you.")
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum EndChoice {
    Rematch,
    Lobby,
    Menu,
    Quit,
}

pub struct EndScreen<'a> {
    pub game: &'a Match,
    /// The opponent's name.
    pub name: &'a str,
    pub has_lost_link: bool,
    pub min_scale: Scale,
    pub menu: ChoiceList<EndChoice>,
}

impl EndScreen<'_> {
    pub fn page(&self, width: i32) -> Page {
        const WIDTH: i32 = 32;
        let (Tally { ours, theirs }, name) = (self.game.tally(), self.name);
        let (title, color) = match self.game.outcome() {
            Some(Verdict::Won) => ("You win", DigitColor::Good),
            _ => ("You lose", DigitColor::Bad),
        };
        let is_wide = width >= WIDTH - 2;
        let mut lines = vec![PageLine::Title(title.into()), PageLine::Blank];
        if is_wide && self.min_scale == Scale::Tiny {
            let digits = digits::large(&format!("{ours}-{theirs}"), Scale::Tiny, color, width);
            lines.extend(digits.unwrap_or_default());
        }
        lines.extend([PageLine::Text(format!("you {ours} - {theirs} {name}")), PageLine::Blank]);
        let mut row = |label: &str, [ours, theirs]: [String; 2]| {
            if is_wide {
                lines.push(PageLine::Columns([ours, label.into(), theirs]));
            } else {
                lines.push(PageLine::Note(label.into()));
                lines.push(PageLine::Columns([ours, String::new(), theirs]));
            }
        };
        let both @ [statistics, _] = self.game.statistics();
        row("Pieces/s", both.map(|it| format!("{:.2}", it.pieces_per_second())));
        row("Attack/min", both.map(|it| format!("{:.1}", it.attack_per_minute())));
        row("Rows sent", self.game.rows_sent().map(|rows| rows.to_string()));
        let note =
            format!("your KPP {:.2}, faults {}", statistics.keys_per_piece(), statistics.faults);
        lines.extend([PageLine::Note(note), PageLine::Blank]);
        let status = self.status();
        if !status.is_empty() {
            lines.extend([PageLine::Text(status), PageLine::Blank]);
        }
        lines.extend(PageLine::choices(self.menu));
        Page { title: "MATCH OVER".into(), lines, keys: String::new(), width: WIDTH }
    }

    fn status(&self) -> String {
        let Self { game, name, has_lost_link, .. } = *self;
        match game.state() {
            MatchState::Forfeited if has_lost_link => {
                "The link to the host was lost, so you forfeit.".into()
            }
            MatchState::Broken(_) if has_lost_link => "The link to the host was lost.".into(),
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
        }
    }
}
