//! A TCP relay on the loopback address, which delays, counts, freezes and cuts what it carries.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

const PACKET_BYTES: usize = 1448;
const HEADER_BYTES: usize = 52;

#[derive(Default)]
pub struct Direction {
    is_frozen: AtomicBool,
    /// The number of bytes that have entered the relay, including an estimate for TCP/IP headers.
    bytes: AtomicUsize,
}

impl Direction {
    pub fn freeze(&self, is_frozen: bool) {
        self.is_frozen.store(is_frozen, SeqCst);
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(SeqCst)
    }
}

pub struct Relay {
    pub port: u16,
    /// The direction from the client to the server.
    pub up: Arc<Direction>,
    pub down: Arc<Direction>,
    is_refusing: Arc<AtomicBool>,
    streams: Arc<Mutex<Vec<TcpStream>>>,
}

impl Relay {
    pub fn to(port: u16, round_trip: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self {
            port: listener.local_addr().unwrap().port(),
            up: Arc::default(),
            down: Arc::default(),
            is_refusing: Arc::default(),
            streams: Arc::default(),
        };
        let (up, down, is_refusing, streams) = (
            relay.up.clone(),
            relay.down.clone(),
            relay.is_refusing.clone(),
            relay.streams.clone(),
        );
        spawn(move || {
            for client in listener.incoming().flatten().filter(|_| !is_refusing.load(SeqCst)) {
                let Ok(server) = TcpStream::connect(("127.0.0.1", port)) else { return };
                carry(&client, &server, up.clone(), round_trip / 2);
                carry(&server, &client, down.clone(), round_trip / 2);
                streams.lock().unwrap().extend([client, server]);
            }
        });
        relay
    }

    /// Drops every connection, with whatever was on its way, and refuses new ones.
    pub fn cut(&self) {
        self.is_refusing.store(true, SeqCst);
        self.streams
            .lock()
            .unwrap()
            .drain(..)
            .for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }

    pub fn mend(&self) {
        [&self.up, &self.down].iter().for_each(|direction| direction.freeze(false));
        self.is_refusing.store(false, SeqCst);
    }

    pub fn bytes(&self) -> usize {
        self.up.bytes() + self.down.bytes()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.cut();
        [&self.up, &self.down].iter().for_each(|direction| direction.freeze(false));
    }
}

fn carry(source: &TcpStream, sink: &TcpStream, direction: Arc<Direction>, delay: Duration) {
    let (mut source, mut sink) = (source.try_clone().unwrap(), sink.try_clone().unwrap());
    let ((post, under_way), counted) = (mpsc::channel(), direction.clone());
    sink.set_nodelay(true).unwrap();
    spawn(move || {
        let mut packet = [0; PACKET_BYTES];
        while let Ok(count @ 1..) = source.read(&mut packet) {
            counted.bytes.fetch_add(count + HEADER_BYTES, SeqCst);
            drop(post.send((Instant::now() + delay, packet[..count].to_vec())));
        }
    });
    spawn(move || {
        for (due, packet) in under_way {
            sleep(due.saturating_duration_since(Instant::now()));
            while direction.is_frozen.load(SeqCst) {
                sleep(Duration::from_millis(2));
            }
            drop(sink.write_all(&packet));
        }
        drop(sink.shutdown(Shutdown::Write));
    });
}
