//! One of the two games, and what it has done since the two were last compared.

use std::sync::Arc;

use lockstep_machine::Access;
use lockstep_profile::model::offset_of;
use lockstep_profile::{Profile, Ram, Value};

use crate::instruction::word_at;
use crate::{Event, Game, Playback, Result, Setup};

/// Outside the loops, the log is thinned when it has more writes than this.
const LONGEST_LOG: usize = 200_000;

#[derive(Clone)]
pub struct Side {
    pub game: Game,
    pub profile: Arc<Profile>,
    pub playback: Playback,
    /// Which of the profile's loops it has come to the top of.
    pub top: Option<usize>,
    /// The same at the last comparison: the loop whose tick is running.
    pub ticking: Option<usize>,
    pub writes: Vec<Access>,
    /// Of the vertical-blank counter.
    pub reads: Vec<Access>,
    /// The offsets of the bytes that a write has changed.
    pub changed: Vec<u16>,
    /// The instructions that were asked for, each with how many writes came before it.
    pub ran: Vec<(u32, usize)>,
}

/// All that one instruction wrote to one place.
#[derive(Clone, Copy)]
pub struct Store {
    pub pc: u32,
    pub opcode: u16,
    pub offset: usize,
    pub size: usize,
    pub old: u32,
    pub new: u32,
}

impl Side {
    pub fn new(game: &Game, setup: &Setup) -> Result<Self> {
        Ok(Self {
            game: game.clone(),
            profile: game.profile_for("diff")?.clone(),
            playback: Playback::new(game, setup)?,
            top: None,
            ticking: None,
            writes: Vec::new(),
            reads: Vec::new(),
            changed: Vec::new(),
            ran: Vec::new(),
        })
    }

    pub fn counter(&self) -> Value {
        self.profile
            .value("vblank_counter")
            .expect("every profile has it")
    }

    /// Whether a poll now is a moment to compare. By then any work that an interrupt put off is done.
    pub fn is_due(&self) -> bool {
        self.top.is_some() || self.ticking.is_some()
    }

    pub fn ram(&self) -> &Ram {
        self.playback.machine().ram()
    }

    pub fn run(&mut self) -> Result<Event> {
        let event = self.playback.run()?;
        for access in self.playback.machine().accesses() {
            if access.is_write {
                self.changed.extend(changes(access).map(|it| it.0 as u16));
                self.writes.push(*access);
            } else if self.ticking.is_some() {
                self.reads.push(*access);
            }
        }
        self.playback.machine_mut().clear_accesses();
        match event {
            Event::Address(address) if self.playback.is_loop(address) => {
                self.top = self.profile.loops.iter().position(|&it| it == address);
            }
            _ if self.writes.len() > LONGEST_LOG => self.thin_log(),
            _ => {}
        }
        Ok(event)
    }

    /// Keeps the last write to each byte, with the rest of its instruction's.
    pub fn thin_log(&mut self) {
        let (mut is_written, mut kept) = (vec![false; size_of::<Ram>()], Vec::new());
        for run in self.writes.chunk_by(|a, b| a.pc == b.pc).rev() {
            let offsets = run.iter().flat_map(|it| bytes(it).map(|it| it.0));
            let news = offsets.filter(|&it| !std::mem::replace(&mut is_written[it], true));
            if news.count() > 0 {
                // A loop that never ends must not fill the log by itself.
                let dropped = run.len().saturating_sub(LONGEST_LOG / 8) & !1;
                kept.extend(run[dropped..].iter().rev());
            }
        }
        kept.reverse();
        self.writes = kept;
        self.changed.sort_unstable();
        self.changed.dedup();
        self.ran.clear();
    }

    pub fn begin_again(&mut self) {
        self.ticking = self.top.take();
        self.writes.clear();
        self.reads.clear();
        self.changed.clear();
        self.ran.clear();
    }

    /// Each write that changed this byte: its place in the log, and the new value.
    pub fn history(&self, offset: usize) -> impl Iterator<Item = (usize, u8)> {
        let of_write =
            move |(index, write)| Some((index, changes(write).find(|it| it.0 == offset)?.1));
        self.writes.iter().enumerate().filter_map(of_write)
    }

    pub fn last_store(&self, offset: usize) -> Option<Store> {
        let covers = |it: &Access| offset.wrapping_sub(offset_of(it.address)) < it.size.into();
        Some(self.store(self.writes.iter().rposition(covers)?))
    }

    /// A long is two writes in the log, in either order.
    pub fn store(&self, index: usize) -> Store {
        let write = &self.writes[index];
        let opcode = self.word_at(write.pc);
        let earlier = self.writes[..index]
            .iter()
            .rev()
            .take_while(|it| it.pc == write.pc);
        let other = if earlier.count() % 2 == 0 {
            index + 1
        } else {
            index - 1
        };
        let is_other_half = |it: &&Access| {
            writes_longs(opcode) && it.pc == write.pc && it.address.abs_diff(write.address) == 2
        };
        let mut halves: Vec<&Access> = self
            .writes
            .get(other)
            .filter(is_other_half)
            .into_iter()
            .collect();
        halves.push(write);
        halves.sort_by_key(|it| it.address);
        let joined = |half: fn(&Access) -> u16| {
            halves
                .iter()
                .fold(0, |all, it| all << 16 | u32::from(half(it)))
        };
        Store {
            pc: write.pc,
            opcode,
            offset: offset_of(halves[0].address),
            size: halves.len() * usize::from(write.size),
            old: joined(|it| it.old),
            new: joined(|it| it.new),
        }
    }

    /// A word as the low half of a long, if its high half was also just stored, and is not 0.
    pub fn with_high_half(&self, low: Store) -> Option<Store> {
        let high = self.last_store(low.offset.checked_sub(1)?)?;
        let is_adjacent = high.size > 1 && high.offset + high.size == low.offset;
        (low.size == 2 && is_adjacent && high.new as u16 != 0).then_some(Store {
            offset: low.offset - 2,
            size: 4,
            old: high.old << 16 | low.old,
            new: high.new << 16 | low.new,
            ..low
        })
    }

    pub fn word_at(&self, address: u32) -> u16 {
        word_at(self.playback.machine(), address)
    }
}

fn writes_longs(opcode: u16) -> bool {
    match opcode >> 12 {
        line @ 1..=3 => line == 2,
        _ if opcode & 0xFF80 == 0x4880 => opcode & 0x40 != 0,
        _ => opcode >> 6 & 3 == 2,
    }
}

/// The offset, old value and new value of each byte.
pub fn bytes(access: &Access) -> impl Iterator<Item = (usize, u8, u8)> {
    let (size, offset) = (usize::from(access.size), offset_of(access.address));
    let [old, new] = [access.old, access.new].map(u16::to_be_bytes);
    (0..size).map(move |it| (offset + it, old[2 - size + it], new[2 - size + it]))
}

fn changes(access: &Access) -> impl Iterator<Item = (usize, u8)> {
    bytes(access)
        .filter(|it| it.1 != it.2)
        .map(|it| (it.0, it.2))
}
