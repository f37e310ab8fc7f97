//! From a trace's numbers to this release's, by way of their names.

use lockstep_compare::{Activity, PassRecord};
use lockstep_trace::Header;

pub struct Numbering {
    loops: Vec<Option<u8>>,
    steps: Vec<Option<u8>>,
    /// Where the trace has each of our inputs.
    inputs: Vec<Option<u8>>,
    slots: usize,
    /// Whether the trace lacks something that is followed now.
    pub is_older: bool,
}

impl Numbering {
    pub fn between(then: &Header, now: &Header, slots: usize) -> Self {
        let places = |these: &[Option<String>], among: &[Option<String>]| {
            let place =
                |name: &Option<String>| among.iter().position(|it| it.is_some() && it == name);
            these
                .iter()
                .map(|name| place(name)?.try_into().ok())
                .collect()
        };
        let lists = [
            (&then.loops, &now.loops),
            (&then.steps, &now.steps),
            (&then.inputs, &now.inputs),
        ];
        Self {
            loops: places(&then.loops, &now.loops),
            steps: places(&then.steps, &now.steps),
            inputs: places(&now.inputs, &then.inputs),
            slots,
            is_older: lists
                .iter()
                .any(|(then, now)| now.iter().any(|it| it.is_some() && !then.contains(it))),
        }
    }

    pub fn apply(&self, record: &mut PassRecord) -> Option<()> {
        let renumber = |list: &[Option<u8>], number: &mut u8| {
            list.get(usize::from(*number))?.map(|new| *number = new)
        };
        renumber(&self.loops, &mut record.pass)?;
        record
            .next
            .iter_mut()
            .try_for_each(|next| renumber(&self.loops, next))?;
        let inputs_moved = (0..)
            .zip(&self.inputs)
            .any(|(ours, &theirs)| theirs != Some(ours));
        for segment in &mut record.segments {
            match &mut segment.activity {
                Activity::Step(_, Some(slot)) if *slot >= self.slots => return None,
                Activity::Step(step, _) | Activity::Interrupt(step) => renumber(&self.steps, step)?,
                Activity::Between | Activity::Poke => {}
            }
            if inputs_moved {
                let stored = segment.inputs;
                for (input, place) in segment.inputs.iter_mut().zip(&self.inputs) {
                    *input = place.map_or(0, |place| stored[usize::from(place)]);
                }
            }
        }
        Some(())
    }
}
