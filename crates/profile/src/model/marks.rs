//! The addresses at which a game's loops, steps and interrupts begin, and what the model is told.

use std::collections::BTreeMap;
use std::ops::Range;

use lockstep_mechanics::inspect::{Model, Named, fields_of};

use super::Space;
use super::file::{InputEntry, ModelFile};
use crate::Profile;

/// What it means that the CPU has reached an address. Loops and steps are the model's ordinals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The top of a loop. At one that `seeds`, a comparison can begin.
    Loop {
        pass: u8,
        seeds: bool,
    },
    /// The game has left the loops.
    Leave,
    /// The console was reset, so the pass will never end.
    Abandon,
    /// A step begins, and lasts until the next mark.
    Step(u8),
    /// An object's turn, with its slot's address in this address register.
    Turn {
        work: u8,
        register: usize,
    },
    EnterInterrupt,
    InterruptStep(u8),
    LeaveInterrupt,
}

/// Where one of the model's inputs comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// This game has no such thing.
    None,
    /// The buttons held on this port, from 0, by the end of the step.
    Pad(usize),
    /// These bytes of the image, as the step read them or else as it found them.
    Read(Range<usize>),
    /// These bytes as the step left them.
    After(Range<usize>),
}

#[derive(Debug)]
pub struct Marks {
    /// Sorted by address. One address can end a loop and begin a step.
    marks: Vec<(u32, Mark)>,
    /// In the order of the model's inputs.
    pub inputs: Vec<Input>,
    /// What both an interrupt and a step may use. A step that does so after the interrupt came
    /// counts as having begun after it.
    pub shared: Vec<Range<usize>>,
    /// A pass that has this step is a tick.
    pub tick_step: u8,
    /// The step that begins a pass over the objects.
    pub objects_step: Option<u8>,
}

/// The step that is an object's turn.
const TURN: &str = "object";

fn ordinal<N: Named>(name: &str) -> Result<u8, String> {
    let place = N::NAMES.iter().position(|&own| own == name);
    place
        .map(|place| place as u8)
        .ok_or_else(|| format!("the model has no loop or step named {name}"))
}

impl Marks {
    pub(super) fn new<M: Model>(file: &ModelFile, profile: &Profile) -> Result<Self, String> {
        let symbols = &profile.symbols;
        let mut marks = Vec::new();
        let mut add = |names: &[String], mark| {
            names.iter().try_for_each(|name| {
                symbols
                    .require(name)
                    .map(|address| marks.push((address, mark)))
            })
        };
        for (name, top) in &file.loops {
            add(
                std::slice::from_ref(top),
                Mark::Loop {
                    pass: ordinal::<M::Pass>(name)?,
                    seeds: file.seeds.contains(name),
                },
            )?;
        }
        add(&file.leaves, Mark::Leave)?;
        add(&file.abandons, Mark::Abandon)?;
        add(&file.interrupts.enter, Mark::EnterInterrupt)?;
        for (name, at) in &file.interrupts.steps {
            add(at, Mark::InterruptStep(ordinal::<M::Work>(name)?))?;
        }
        add(&file.interrupts.leave, Mark::LeaveInterrupt)?;
        for (name, at) in &file.steps {
            let work = ordinal::<M::Work>(name)?;
            add(
                at,
                if name == TURN {
                    Mark::Turn {
                        work,
                        register: slot_register(file)?,
                    }
                } else {
                    Mark::Step(work)
                },
            )?;
        }
        marks.sort_by_key(|&(address, _)| address);

        let space = Space::new(file, symbols)?;
        let bytes = |at: u32, size: usize| space.offset_of(at)..space.offset_of(at) + size;
        let mut entries: BTreeMap<_, _> = file.inputs.iter().collect();
        let input = |field: lockstep_mechanics::inspect::Field| match entries.remove(&field.name) {
            None => Ok(Input::None),
            Some(InputEntry::Pad { port }) => Ok(Input::Pad(usize::from(*port == 2))),
            Some(InputEntry::Memory { at, size, after }) => {
                let bytes = bytes(at.resolve(symbols)?, (*size).into());
                Ok(if *after {
                    Input::After(bytes)
                } else {
                    Input::Read(bytes)
                })
            }
        };
        let inputs = fields_of::<M::Inputs>()
            .into_iter()
            .map(input)
            .collect::<Result<_, String>>()?;
        if let Some(name) = entries.keys().next() {
            return Err(format!("the model has no input named {name}"));
        }
        let shared = file
            .interrupts
            .shared
            .iter()
            .map(|it| Ok(bytes(it.at.resolve(symbols)?, it.size as usize)));
        Ok(Self {
            marks,
            inputs,
            shared: shared.collect::<Result<_, String>>()?,
            tick_step: ordinal::<M::Work>(&file.tick_step)?,
            objects_step: file
                .objects_step
                .as_deref()
                .map(ordinal::<M::Work>)
                .transpose()?,
        })
    }

    pub fn addresses(&self) -> impl Iterator<Item = u32> {
        self.marks.iter().map(|&(address, _)| address)
    }

    pub fn at(&self, address: u32) -> impl Iterator<Item = Mark> {
        let first = self.marks.partition_point(|&(own, _)| own < address);
        self.marks[first..]
            .iter()
            .take_while(move |&&(own, _)| own == address)
            .map(|&(_, mark)| mark)
    }
}

fn slot_register(file: &ModelFile) -> Result<usize, String> {
    let number = file
        .slot_register
        .as_deref()
        .and_then(|name| name.strip_prefix('a')?.parse().ok());
    number
        .filter(|&number| number < 8)
        .ok_or_else(|| "slot_register must be one of a0 to a7".into())
}
