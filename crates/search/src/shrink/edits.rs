//! Small changes to the best inputs so far, each kept if the outcome stays.

use std::ops::Range;

use lockstep_media::movie::{Input, Pad};
use lockstep_replay::Result;

use super::Shrinker;
use crate::inputs;

pub fn without_counter(inputs: &[Input]) -> Vec<Input> {
    let mut plain = inputs.to_vec();
    plain.iter_mut().for_each(|it| it.vblank_counter = None);
    plain
}

impl Shrinker<'_> {
    /// Goes through every kind of edit once, and tells whether any helped.
    pub(super) fn edit(&mut self) -> Result<bool> {
        let before = self.best.clone();
        for button in (0..32).rev().map(|bit| 1u32 << bit) {
            self.release(0..self.best.len(), button)?;
        }
        let mut size = inputs::holds(&self.best).count().next_power_of_two();
        while size > 0 {
            self.each_stretch(size, Self::flatten)?;
            size /= 2;
        }
        self.each_stretch(1, Self::shorten)?;
        self.each_stretch(1, |it, hold| {
            let mut buttons = (0..32).map(|bit| 1 << bit);
            buttons.try_for_each(|button| it.release(hold.clone(), button))
        })?;
        if self.best != before {
            self.attempt(without_counter(&self.best))?;
        }
        Ok(self.best != before)
    }

    /// Edits `size` holds at a time. The last come first, as they take the least to play again.
    fn each_stretch(
        &mut self,
        size: usize,
        edit: impl Fn(&mut Self, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let mut end = self.best.len();
        while end > 0 && !self.is_spent() {
            let lengths: Vec<_> = inputs::holds(&self.best[..end]).map(<[_]>::len).collect();
            let start = end - lengths.iter().rev().take(size).sum::<usize>();
            edit(self, start..end)?;
            end = start.min(self.best.len());
        }
        Ok(())
    }

    /// Cuts a stretch out, or else holds the same buttons all through it.
    fn flatten(&mut self, stretch: Range<usize>) -> Result<()> {
        if self.cut(stretch.clone())? {
            return Ok(());
        }
        let longest = inputs::holds(&self.best[stretch.clone()]).max_by_key(|it| it.len());
        let before = self.best[..stretch.start].last();
        let after = self.best.get(stretch.end);
        let choices = [before, after, longest.and_then(<[_]>::first)];
        let choices = choices.map(|it| it.map_or([Pad::NONE; 2], |it| it.pads));
        for (place, pads) in choices.into_iter().enumerate() {
            let mut candidate = self.best.clone();
            for input in &mut candidate[stretch.clone()] {
                (input.pads, input.switch) = (pads, None);
            }
            if !choices[..place].contains(&pads) && self.attempt(candidate)? {
                break;
            }
        }
        Ok(())
    }

    fn cut(&mut self, stretch: Range<usize>) -> Result<bool> {
        let mut candidate = self.best.clone();
        candidate.drain(stretch);
        self.attempt(candidate)
    }

    /// The last hold ends with the outcome already.
    fn shorten(&mut self, mut hold: Range<usize>) -> Result<()> {
        let (mut polls, least) = (hold.len() / 2, (hold.len() / 8).max(2));
        while polls >= least && hold.end < self.best.len() {
            if polls < hold.len() && self.cut(hold.end - polls..hold.end)? {
                hold.end -= polls;
            } else {
                polls /= 2;
            }
        }
        Ok(())
    }

    /// `button` is a bit of the first pad, or from bit 16 on of the second.
    fn release(&mut self, stretch: Range<usize>, button: u32) -> Result<()> {
        let mut candidate = self.best.clone();
        for input in candidate.iter_mut().take(stretch.end).skip(stretch.start) {
            input.pads[0].0 &= !(button as u16);
            input.pads[1].0 &= !((button >> 16) as u16);
        }
        self.attempt(candidate).map(drop)
    }
}
