//! The connections that a game makes: to a room, to a game that it watches, or to invite a player.
//! What arrives on each waits here until the scene that made the call collects it.

use crate::net::frame;
use crate::net::peer_message::{FromCaller, ToCaller};
use crate::net::protocol::{Address, PeerId, Request, ResultsFile};
use crate::play::versus::MatchId;
use std::collections::BTreeMap;

/// An honest peer sends far less than this before it waits for an answer.
const MAX_UNCOLLECTED_BYTES: usize = 256 << 10;

/// Why nothing more will arrive on a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallEnd {
    /// The peer closed the connection, or could not be reached.
    Closed,
    /// The link to the host was lost, so the same call may work on the next link.
    LinkLost,
    /// This is the answer to [`Calls::ask_for_results`].
    Results(ResultsFile),
}

#[derive(Default)]
struct Call {
    inbox: Vec<ToCaller>,
    uncollected_bytes: usize,
    end: Option<CallEnd>,
}

#[derive(Default)]
pub struct Calls {
    calls: BTreeMap<PeerId, Call>,
    last_number: u32,
    pub(super) requests: Vec<Request>,
}

impl Calls {
    fn begin(&mut self, request: impl FnOnce(PeerId) -> Request) -> PeerId {
        self.last_number = self.last_number.wrapping_add(1);
        let id = PeerId::Dialled(self.last_number);
        self.calls.insert(id, Call::default());
        self.requests.push(request(id));
        id
    }

    /// Connects to a room or a game, and sends it a first message.
    pub fn call(&mut self, to: Address, first: FromCaller) -> PeerId {
        let id = self.begin(|id| Request::Connect { id, to });
        self.send(id, &[first]);
        id
    }

    /// Starts a room's process, and connects to it.
    pub(crate) fn start_room(&mut self) -> PeerId {
        self.begin(Request::StartRoom)
    }

    pub(crate) fn ask_for_results(&mut self, room: Address, wanted: Option<MatchId>) -> PeerId {
        self.begin(|id| Request::ReadResults { id, room, wanted })
    }

    pub fn send(&mut self, to: PeerId, messages: &[FromCaller]) {
        /// A seat's messages are small, so this many always fit in one batch.
        const MAX_BATCH: usize = 8;
        let request = |batch: &[FromCaller]| Request::Send { to, bytes: frame::encode(&batch) };
        self.requests.extend(messages.chunks(MAX_BATCH).map(request));
    }

    /// Returns what has arrived on a call since the last time.
    pub fn collect(&mut self, id: PeerId) -> Vec<ToCaller> {
        let Some(call) = self.calls.get_mut(&id) else { return Vec::new() };
        call.uncollected_bytes = 0;
        std::mem::take(&mut call.inbox)
    }

    pub fn end_of(&self, id: PeerId) -> Option<&CallEnd> {
        self.calls.get(&id)?.end.as_ref()
    }

    pub fn hang_up(&mut self, id: PeerId) {
        if self.calls.remove(&id).is_some_and(|call| call.end.is_none()) {
            self.requests.push(Request::Close(id));
        }
    }

    pub(super) fn receive(&mut self, from: PeerId, bytes: &[u8]) {
        let Some(call) = self.calls.get_mut(&from).filter(|it| it.end.is_none()) else { return };
        call.uncollected_bytes += bytes.len();
        match frame::decode::<Vec<ToCaller>>(bytes) {
            Ok(batch) if call.uncollected_bytes <= MAX_UNCOLLECTED_BYTES => {
                call.inbox.extend(batch)
            }
            _ => {
                call.end = Some(CallEnd::Closed);
                self.requests.push(Request::Close(from));
            }
        }
    }

    pub(super) fn end(&mut self, id: PeerId, end: CallEnd) {
        self.calls.entry(id).and_modify(|call| _ = call.end.get_or_insert(end));
    }

    pub(super) fn lose_link(&mut self) {
        self.calls.values_mut().for_each(|call| _ = call.end.get_or_insert(CallEnd::LinkLost));
        self.requests.clear();
    }
}
