//! Adds the lines that are not scores to a score file: the results of matches, and people's choices
//! to stay out of the standings and the ladder.

use super::lines::{UNLISTED_FIELD, line_of_listing, line_of_match};
use super::reader::{Line, Reader};
use super::score_file::{ScoreFile, append};
use super::share::Share;
use crate::play::standings::{Entry, ListingChoice, RatedMatch};
use std::io;

/// A line whose text depends on the lines that are in the file already.
trait NewLine {
    fn count(&mut self, earlier: &Line);

    /// Returns None if the file needs no such line.
    fn text(&self) -> io::Result<Option<String>>;
}

struct NewMatch<'a> {
    rated: &'a RatedMatch,
    /// Choices to be unlisted count only if they lie before this offset in the file.
    choices_until: u64,
    seats: Vec<SeatHolder>,
    is_recorded: bool,
}

struct SeatHolder {
    share: Share,
    is_unlisted: bool,
}

impl NewLine for NewMatch<'_> {
    fn count(&mut self, earlier: &Line) {
        self.is_recorded |= matches!(&earlier.entry, Entry::Match(it) if it.id == self.rated.id);
        for (holder, seat) in self.seats.iter_mut().zip(&self.rated.seats) {
            holder.share.count(earlier);
            if let Entry::Listing(ListingChoice { person, is_unlisted }) = &earlier.entry
                && *person == seat.person
                && earlier.offset < self.choices_until
            {
                holder.is_unlisted = *is_unlisted;
            }
        }
    }

    fn text(&self) -> io::Result<Option<String>> {
        let is_rated = |it: &SeatHolder| !it.is_unlisted && it.share.check_room_for_line().is_ok();
        let seats = self.rated.seats.iter().zip(&self.seats).filter(|(_, holder)| is_rated(holder));
        let seats = seats.map(|(seat, _)| seat.clone()).collect();
        let rated = RatedMatch { seats, ..self.rated.clone() };
        Ok((rated.is_valid() && !self.is_recorded).then(|| line_of_match(&rated)))
    }
}

struct NewChoice<'a> {
    choice: &'a ListingChoice,
    share: Share,
    is_unlisted_now: bool,
}

impl NewChoice<'_> {
    fn holds_already(&self) -> bool {
        self.is_unlisted_now == self.choice.is_unlisted
    }
}

impl NewLine for NewChoice<'_> {
    fn count(&mut self, earlier: &Line) {
        self.share.count(earlier);
        if let Entry::Listing(it) = &earlier.entry
            && it.person == self.choice.person
        {
            self.is_unlisted_now = it.is_unlisted;
        }
    }

    fn text(&self) -> io::Result<Option<String>> {
        if self.holds_already() {
            return Ok(None);
        }
        // Someone who has rows can leave even if their share is full, which takes only one more
        // line.
        if !(self.choice.is_unlisted && self.share.has_own_lines()) {
            self.share.check_room_for_line()?;
        }
        Ok(Some(line_of_listing(self.choice)))
    }
}

impl ScoreFile {
    /// Records a match, unless the file has it. A player is left out of it if their share of the
    /// file is full, or if they were unlisted when the file was `choices_until` bytes long.
    pub fn add_match(&self, rated: &RatedMatch, choices_until: u64) -> io::Result<()> {
        let holder = |person| SeatHolder { share: Share::of(person), is_unlisted: false };
        let seats = rated.seats.iter().map(|seat| holder(&seat.person)).collect();
        self.add_line(NewMatch { rated, choices_until, seats, is_recorded: false })
    }

    /// Records a person's choice, unless it is the one that holds already.
    pub fn add_listing(&self, choice: &ListingChoice) -> io::Result<()> {
        let new_choice =
            || NewChoice { choice, share: Share::of(&choice.person), is_unlisted_now: false };
        // The game repeats a saved choice at every start. It almost always holds already, and the
        // lines with choices are enough to tell that.
        let (mut trial, mut reader) =
            (new_choice(), Reader::looking_for(vec![UNLISTED_FIELD.into()]));
        self.read_with(|file| reader.read_new_lines(file, |line| trial.count(&line)))?;
        if trial.holds_already() { Ok(()) } else { self.add_line(new_choice()) }
    }

    /// Most of the file is read before the lock is taken, because others may be waiting for that.
    fn add_line(&self, mut new: impl NewLine) -> io::Result<()> {
        let mut reader = Reader::default();
        self.read_with(|file| reader.read_new_lines(file, |line| new.count(&line)))?;
        if new.text()?.is_none() {
            return Ok(());
        }
        self.write_locked(|file| {
            reader.read_new_lines(file, |line| new.count(&line))?;
            new.text()?.map_or(Ok(()), |text| append(file, &text))
        })
    }
}
