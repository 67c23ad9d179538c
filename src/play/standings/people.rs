//! Gives each name in a score file a number, so that the name is kept only once.

use crate::play::ranking::HighScore;
use std::collections::HashMap;
use std::rc::Rc;

/// People are numbered from 0, in the order in which they first appear.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PersonId(u32);

#[derive(Default)]
pub(super) struct People {
    ids: HashMap<Rc<str>, PersonId>,
    names: Vec<Rc<str>>,
    is_unlisted: PerPerson<bool>,
}

impl People {
    pub(super) fn id_of(&mut self, name: &str) -> PersonId {
        self.ids.get(name).copied().unwrap_or_else(|| {
            let (id, name) = (PersonId(self.names.len() as u32), Rc::<str>::from(name));
            self.names.push(name.clone());
            self.ids.insert(name, id);
            id
        })
    }

    /// The C program kept no logins, so its players are known by their initials, as in `[ABC]`.
    pub(super) fn player_of(&mut self, score: &HighScore) -> PersonId {
        match score.person.as_str() {
            "" => self.id_of(&format!("[{}]", score.initials.trim())),
            name => self.id_of(name),
        }
    }

    pub(super) fn name(&self, PersonId(id): PersonId) -> &str {
        &self.names[id as usize]
    }

    pub(super) fn set_unlisted(&mut self, name: &str, is_unlisted: bool) {
        let person = self.id_of(name);
        *self.is_unlisted.get_mut(person) = is_unlisted;
    }

    pub(super) fn is_listed(&self, person: PersonId) -> bool {
        self.is_unlisted.get(person) != Some(&true)
    }
}

/// A value for each person, which is the default until it is first changed.
#[derive(Clone, Default)]
pub(super) struct PerPerson<T>(Vec<T>);

impl<T: Default> PerPerson<T> {
    pub(super) fn get(&self, PersonId(id): PersonId) -> Option<&T> {
        self.0.get(id as usize)
    }

    pub(super) fn get_mut(&mut self, PersonId(id): PersonId) -> &mut T {
        self.0.resize_with(self.0.len().max(id as usize + 1), T::default);
        &mut self.0[id as usize]
    }

    /// Returns the values of the people who have not chosen to be unlisted.
    pub(super) fn listed<'a>(
        &'a self,
        people: &'a People,
    ) -> impl Iterator<Item = (PersonId, &'a T)> + Clone {
        (0..).map(PersonId).zip(&self.0).filter(|&(person, _)| people.is_listed(person))
    }
}
