//! Whichever model follows the game, behind one interface.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use lockstep_compare::{Comparison, Coverage, Outcome, PassRecord};
use lockstep_mechanics::inspect::{Named, fields_of};
use lockstep_profile::model::{Context, Layout, Marks, ModelProfile, Seeded};
use lockstep_profile::{Profile, Ram};
use lockstep_sonic::World;

use super::Sight;

pub trait Subject: Send {
    fn marks(&self) -> &Arc<Marks>;
    fn layout(&self) -> &Layout;
    /// Of the model's loops, steps and inputs, in its order.
    fn names(&self) -> [Vec<String>; 3];
    /// Before any seeding: leaves out the memory that a trace lacks.
    fn compare_only(&mut self, stretches: &[Range<usize>]);
    /// What later seedings read level content from, in place of the ROM.
    fn take_content(&mut self, _memory: Arc<[u8]>) {}
    fn seed(&mut self, ram: &Ram) -> Result<(), String>;
    fn seed_again(&mut self, ram: &Ram);
    fn check(&mut self, record: &PassRecord, ram: &Ram, every_step: bool) -> Outcome;
    fn drift(&mut self, record: &PassRecord);
    /// `game` is the game's memory, if it differs from the model's.
    fn sight(&self, game: Option<&[u8]>) -> Option<Sight>;
    /// The game's code and content, and the model if it is a Sonic game's and has been seeded.
    fn program(&self) -> (&Arc<[u8]>, Option<&World>);
    fn first_borrowed(&self) -> Option<String>;
    fn coverage(&self) -> Coverage;
    /// Starts the count again.
    fn take_coverage(&mut self) -> Coverage;
    fn boxed_clone(&self) -> Box<dyn Subject>;
}

pub fn for_game(
    rom: Arc<[u8]>,
    profile: &Arc<Profile>,
    model: &Arc<ModelProfile>,
) -> Result<Box<dyn Subject>, String> {
    match model.model() {
        "sonic" => Following::<World>::boxed(rom, profile, model),
        "lantern_run" => Following::<lockstep_lantern_run::Stage>::boxed(rom, profile, model),
        "cd_special_stage" => {
            Following::<lockstep_cd_special_stage::Stage>::boxed(rom, profile, model)
        }
        "rooms" => Following::<lockstep_rooms::Rooms>::boxed(rom, profile, model),
        other => Err(format!("there is no model named {other}")),
    }
}

#[derive(Clone)]
struct Following<M> {
    profile: Arc<Profile>,
    model_profile: Arc<ModelProfile>,
    marks: Arc<Marks>,
    layout: Arc<Layout>,
    rom: Arc<[u8]>,
    comparison: Option<Comparison<M>>,
}

impl<M: Seeded + Send + 'static> Following<M> {
    fn boxed(
        rom: Arc<[u8]>,
        profile: &Arc<Profile>,
        model_profile: &Arc<ModelProfile>,
    ) -> Result<Box<dyn Subject>, String> {
        Ok(Box::new(Self {
            marks: Arc::new(model_profile.marks::<M>(profile)?),
            layout: Arc::new(model_profile.layout::<M>(profile)?),
            rom,
            profile: profile.clone(),
            model_profile: model_profile.clone(),
            comparison: None,
        }))
    }
}

impl<M: Seeded + Send + 'static> Subject for Following<M> {
    fn marks(&self) -> &Arc<Marks> {
        &self.marks
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn names(&self) -> [Vec<String>; 3] {
        let owned = |names: &[&str]| names.iter().map(ToString::to_string).collect();
        let inputs = fields_of::<M::Inputs>().into_iter().map(|it| it.name);
        [
            owned(M::Pass::NAMES),
            owned(M::Work::NAMES),
            inputs.collect(),
        ]
    }

    fn compare_only(&mut self, stretches: &[Range<usize>]) {
        if let Some(layout) = Arc::get_mut(&mut self.layout) {
            layout.compare_only(stretches);
        }
    }

    fn take_content(&mut self, memory: Arc<[u8]>) {
        self.rom = memory;
    }

    fn seed(&mut self, ram: &Ram) -> Result<(), String> {
        let mut context = Context::new(self.rom.clone());
        let model = M::for_level(
            (&self.profile, &self.model_profile, &self.layout),
            ram,
            &mut context,
        )?;
        let comparison =
            self.comparison
                .insert(Comparison::seed(model, self.layout.clone(), context, ram));
        comparison.unseeded(ram).map_or(Ok(()), |address| {
            Err(format!("it has no meaning for the value at ${address:06X}"))
        })
    }

    fn seed_again(&mut self, ram: &Ram) {
        self.comparison.iter_mut().for_each(|it| it.seed_again(ram));
    }

    fn check(&mut self, record: &PassRecord, ram: &Ram, every_step: bool) -> Outcome {
        self.comparison
            .as_mut()
            .map_or(Outcome::Gap("a pass before any level load"), |it| {
                it.check(record, ram, every_step)
            })
    }

    fn drift(&mut self, record: &PassRecord) {
        self.comparison.iter_mut().for_each(|it| it.drift(record));
    }

    fn sight(&self, game: Option<&[u8]>) -> Option<Sight> {
        Some(Sight::new(
            self.comparison.as_ref()?,
            self.layout.clone(),
            game,
        ))
    }

    fn program(&self) -> (&Arc<[u8]>, Option<&World>) {
        let model = self.comparison.as_ref().map(|it| it.model().0 as &dyn Any);
        (&self.rom, model.and_then(<dyn Any>::downcast_ref))
    }

    fn first_borrowed(&self) -> Option<String> {
        self.comparison.as_ref()?.first_borrowed()
    }

    fn coverage(&self) -> Coverage {
        self.comparison
            .as_ref()
            .map(Comparison::coverage)
            .unwrap_or_default()
    }

    fn take_coverage(&mut self) -> Coverage {
        let coverage = self.coverage();
        self.comparison
            .iter_mut()
            .for_each(Comparison::clear_coverage);
        coverage
    }

    fn boxed_clone(&self) -> Box<dyn Subject> {
        Box::new(self.clone())
    }
}
