//! Collects what must be known about a score file before adding a score: how much of their share
//! its player has used, their best so far, and which earlier games the new one could be a copy of.

use super::reader::Line;
use super::share::Share;
use crate::play::ranking::HighScore;
use crate::play::standings::Entry;

#[derive(Debug)]
pub(super) struct EarlierEntries {
    new: HighScore,
    pub(super) share: Share,
    /// The player's best game in the standings that the new one would enter.
    pub(super) own_best: Option<HighScore>,
    /// The last score that the player has entered in any table, which has their latest initials.
    pub(super) own_last: Option<HighScore>,
    /// Whether the file has the new game already, under any name or id.
    has_same_game: bool,
    /// Whether the new game's id belongs to another result or another player.
    pub(super) is_id_taken: bool,
    /// The earlier scores that have a replay and that the new game could be a copy of, in order.
    pub(super) possible_originals: Vec<HighScore>,
}

impl EarlierEntries {
    pub(super) fn before(new: &HighScore) -> Self {
        Self {
            new: new.clone(),
            share: Share::of(&new.person),
            own_best: None,
            own_last: None,
            has_same_game: false,
            is_id_taken: false,
            possible_originals: Vec::new(),
        }
    }

    pub(super) fn count(&mut self, line: &Line) {
        self.share.count(line);
        let Line { entry: Entry::Score(score), is_possible: true, .. } = line else { return };
        let (new, is_own) = (&self.new, score.person == self.new.person);
        self.has_same_game |= score.is_same_game(new);
        self.is_id_taken |=
            score.result.id == new.result.id && !(is_own && score.result == new.result);
        if score.replay.is_some() && may_be_copy(new, score) {
            self.possible_originals.push(score.clone());
        }
        if is_own {
            self.count_own(score);
        }
    }

    fn count_own(&mut self, score: &HighScore) {
        let recency = |it: &HighScore| (it.is_same_game(&self.new), it.when);
        if self.own_last.as_ref().is_none_or(|last| recency(score) >= recency(last)) {
            self.own_last = Some(score.clone());
        }
        let table = self.new.result.table;
        let is_comparable = score.result.table == table
            && (!table.preset.has_standings_by_level()
                || score.start_level == self.new.start_level);
        match &mut self.own_best {
            Some(best) if best.result == score.result => best.replay = score.replay.or(best.replay),
            best if is_comparable && score.result.rank_value() > rank_value(best.as_ref()) => {
                *best = Some(score.clone())
            }
            _ => {}
        }
    }

    /// Whether the new game beats its player's best, so that the standings need it.
    pub(super) fn is_new_best(&self) -> bool {
        !self.has_same_game && self.new.result.rank_value() > rank_value(self.own_best.as_ref())
    }
}

fn rank_value(score: Option<&HighScore>) -> Option<u64> {
    score?.result.rank_value()
}

/// A copy has the same seed and the same placements. It therefore locks the same pieces, and it
/// cannot be the daily sprint of another day.
fn may_be_copy(new: &HighScore, earlier: &HighScore) -> bool {
    let (new, earlier) = (&new.result, &earlier.result);
    new.locked == earlier.locked
        && new.table.day.zip(earlier.table.day).is_none_or(|(one, other)| one == other)
}
