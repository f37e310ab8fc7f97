//! A playback that notices a CPU exception or a hang.

use std::sync::Arc;

use lockstep_compare::Actor;
use lockstep_machine::Machine;
use lockstep_profile::Profile;
use lockstep_profile::model::{Layout, offset_of};

use crate::instruction::{instruction_at, long_at, word_at};
use crate::{Error, Event, Game, Playback, Result};

/// From vector 2 on. A `trap` is left out, since a hack may use it as a call.
const EXCEPTIONS: [&str; 10] = [
    "bus error",
    ADDRESS_ERROR,
    ILLEGAL,
    ZERO_DIVIDE,
    "chk exception",
    "trapv exception",
    "privilege violation",
    "trace exception",
    ILLEGAL,
    ILLEGAL,
];
const ADDRESS_ERROR: &str = "address error";
const ILLEGAL: &str = "illegal instruction";
const ZERO_DIVIDE: &str = "division by zero";
const HANG: &str = "hang";
/// The vectors of the reset and the two interrupts, whose handlers run when all is well.
const IN_USE: [u32; 3] = [1, 28, 30];
const STACK_DEPTH: u32 = 0x200;
/// A level that reads the pads for so long without a tick, and is not paused or left, has hung.
pub const MOST_POLLS_IN_A_TICK: u64 = 300;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// `hang`, or the exception's name.
    pub kind: &'static str,
    pub detail: Option<String>,
    pub frame: u64,
    pub pc: u32,
    pub instruction: String,
    /// The calls that led there, the last first.
    pub callers: Vec<u32>,
    /// The object that was most likely having its turn.
    pub object: Option<Actor>,
}

#[derive(Clone)]
pub struct Watchdog {
    pub playback: Playback,
    game: Game,
    profile: Arc<Profile>,
    pub layout: Option<Arc<Layout>>,
    /// Where the stack begins, once the game has set it.
    stack: Option<u32>,
    /// The game's mode at the top of the last tick of a level, and the polls since.
    tick: Option<(i64, u64)>,
}

pub enum Outcome {
    Event(Event),
    Fault(Fault),
}

impl Watchdog {
    pub fn new(game: &Game, mut playback: Playback, layout: Option<Arc<Layout>>) -> Result<Self> {
        let machine = playback.machine_mut();
        for handler in handlers(machine) {
            let shares_interrupt = IN_USE[1..].iter().any(|&it| vector(machine, it) == handler);
            if !shares_interrupt {
                machine.stop_at(handler);
            }
        }
        Ok(Self {
            playback,
            game: game.clone(),
            profile: game.profile_for("smoke")?.clone(),
            layout,
            stack: None,
            tick: None,
        })
    }

    pub fn run(&mut self) -> Result<Outcome> {
        self.playback.machine_mut().clear_accesses();
        let event = match self.playback.run() {
            Err(Error::Stalled { cause, .. }) => return Ok(self.hang(cause)),
            other => other?,
        };
        let machine = self.playback.machine();
        let read = |name| {
            self.profile
                .value(name)
                .map_or(0, |it| it.read(machine.ram()))
        };
        match event {
            Event::Address(address) if handlers(machine).contains(&address) => {
                if let Some(fault) = self.exception(address) {
                    return Ok(Outcome::Fault(fault));
                }
            }
            Event::Address(address) if address == self.profile.level_loop => {
                self.tick = Some((read("mode"), 0))
            }
            Event::Address(_) if self.stack.is_none() => {
                let top = *self.stack.insert(machine.address_register(7) & 0xFF_FFFF);
                self.playback
                    .machine_mut()
                    .log_writes(top.saturating_sub(STACK_DEPTH)..top);
            }
            Event::Poll => {
                let is_playing =
                    |&(mode, _): &(i64, u64)| mode == read("mode") && read("paused") == 0;
                self.tick = self
                    .tick
                    .filter(is_playing)
                    .map(|(mode, polls)| (mode, polls + 1));
            }
            Event::Frame if self.tick.is_some_and(|it| it.1 > MOST_POLLS_IN_A_TICK) => {
                return Ok(self.hang(format!(
                    "the level's loop has not come round in {MOST_POLLS_IN_A_TICK} polls"
                )));
            }
            _ => {}
        }
        Ok(Outcome::Event(event))
    }

    fn hang(&self, cause: String) -> Outcome {
        let machine = self.playback.machine();
        Outcome::Fault(self.fault(HANG, Some(cause), machine.pc(), 0))
    }

    /// The games share one handler among several exceptions, so the frame on the stack must tell which.
    fn exception(&self, handler: u32) -> Option<Fault> {
        let machine = self.playback.machine();
        let frame = machine.address_register(7) & 0xFF_FFFF;
        let Some(pc) = (machine.accesses().last())
            .filter(|it| it.address == frame + 2)
            .map(|it| it.pc)
        else {
            let is_start = handler == vector(machine, IN_USE[0]);
            let detail =
                "it came there with no exception, or with a stack that has overflowed".into();
            return (!is_start)
                .then(|| self.fault("error handler reached", Some(detail), handler, 0));
        };
        let long_frame = machine.accesses().iter().rev().take(7);
        if long_frame
            .filter(|it| it.pc == pc && (frame..frame + 14).contains(&it.address))
            .count()
            == 7
            && handler == vector(machine, 3)
        {
            let (status, address) = (
                word_at(machine, frame),
                long_at(machine, frame + 2) & 0xFF_FFFF,
            );
            let access = match (status & 0x10 != 0, status & 3) {
                (_, 2) => "a jump to",
                (true, _) => "a read of",
                (false, _) => "a write to",
            };
            return Some(self.fault(
                ADDRESS_ERROR,
                Some(format!("{access} the odd address ${address:06X}")),
                pc,
                14,
            ));
        }
        let own = handlers(machine)
            .into_iter()
            .zip(EXCEPTIONS)
            .filter(|it| it.0 == handler);
        let kind = match (&own.collect::<Vec<_>>()[..], instruction_at(machine, pc).0) {
            (&[(_, only)], _) => only,
            (_, text) if text.starts_with("div") => ZERO_DIVIDE,
            (_, text) if text.starts_with("dc.w") || text == "illegal" => ILLEGAL,
            _ => "exception",
        };
        Some(self.fault(kind, None, pc, 6))
    }

    fn fault(&self, kind: &'static str, detail: Option<String>, pc: u32, frame_size: u32) -> Fault {
        let machine = self.playback.machine();
        let above = (machine.address_register(7) & 0xFF_FFFF) + frame_size..self.stack.unwrap_or(0);
        let returns = above
            .step_by(2)
            .take(STACK_DEPTH as usize)
            .map(|it| long_at(machine, it));
        Fault {
            kind,
            detail,
            frame: self.playback.frame(),
            pc,
            instruction: instruction_at(machine, pc).0,
            callers: returns
                .filter_map(|it| call_before(machine, it))
                .take(4)
                .collect(),
            object: self.acting_object(),
        }
    }

    fn acting_object(&self) -> Option<Actor> {
        let (machine, slots) = (self.playback.machine(), &self.layout.as_ref()?.slots);
        let in_register = |register| {
            let address = Some(machine.address_register(register))
                .filter(|&it| lockstep_profile::is_in_ram(it));
            let offset = offset_of(address?);
            slots
                .slot_at(offset)
                .filter(|&slot| slots.bytes_of(slot).start == offset)
        };
        let slot = (0..3).find_map(in_register)?;
        let id = slots.id_in(slot, machine.ram());
        let name = slots.name_of(id, Some(slot))?;
        let is_unnamed_pointer =
            name.starts_with("object_") && slots.id.as_ref().is_some_and(|it| it.size == 4);
        let label = self
            .game
            .labels()
            .filter(|_| is_unnamed_pointer)
            .and_then(|it| it.routine(id));
        Some(Actor {
            slot,
            name: Some(label.map_or(name, str::to_lowercase)),
        })
    }
}

fn vector(machine: &Machine, number: u32) -> u32 {
    long_at(machine, 4 * number) & 0xFF_FFFF
}

fn handlers(machine: &Machine) -> [u32; EXCEPTIONS.len()] {
    std::array::from_fn(|it| vector(machine, 2 + it as u32))
}

/// The call that would return to this address, if there is one.
fn call_before(machine: &Machine, address: u32) -> Option<u32> {
    let is_call = |&pc: &u32| {
        let (text, length) = instruction_at(machine, pc);
        pc + length == address && (text.starts_with("jsr") || text.starts_with("bsr"))
    };
    let could_be_code = address.is_multiple_of(2) && (0x206..0x40_0000).contains(&address);
    could_be_code.then(|| [6, 4, 2].map(|it| address - it).into_iter().find(is_call))?
}
