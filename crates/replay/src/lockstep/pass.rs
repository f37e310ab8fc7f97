//! What one pass adds to a report, whether it comes from the machine or from a trace.

use lockstep_compare::{Activity, Outcome, PassRecord};
use lockstep_machine::Machine;
use lockstep_profile::Ram;

use super::subject::Subject;
use super::{Options, Report};

pub(super) fn is_tick(subject: &dyn Subject, record: &PassRecord) -> bool {
    let tick_step = Activity::Step(subject.marks().tick_step, None);
    record.segments.iter().any(|it| it.activity == tick_step)
}

impl Report {
    /// Compares a pass, which left `ram` and ended in `frame`, and tells whether the run goes on.
    /// `machine` is only for naming instructions.
    pub(super) fn compare(
        &mut self,
        subject: &mut dyn Subject,
        (record, ram, frame): (&PassRecord, &Ram, u64),
        level: &Option<String>,
        machine: &Machine,
        options: Options,
    ) -> bool {
        let outcome = subject.check(record, ram, options.every_step);
        let is_tick = is_tick(subject, record);
        let borrowed = options.strict.then(|| subject.first_borrowed()).flatten();
        let obstacle = match (outcome, borrowed) {
            (Outcome::Gap(what), _) => format!("the model does not cover {what}, which came up"),
            (Outcome::Same, Some(name)) => format!("--strict met {name}, which has no model,"),
            (Outcome::Same, None) => {
                self.count_pass(is_tick);
                return true;
            }
            (Outcome::Differs(finding), _) => {
                self.count_pass(is_tick);
                let on_second_cpu = subject.layout().space.is_second_cpu();
                self.add(*finding, level.clone(), (machine, on_second_cpu));
                self.frames = frame + 1;
                if options.keep_going {
                    subject.seed_again(ram);
                    self.reseeds += 1;
                }
                return options.keep_going;
            }
        };
        let level = level.as_deref().unwrap_or("a level");
        self.stopped_by = Some(format!("{obstacle} in {level}, after tick {}", self.ticks));
        self.frames = self.frames.max(frame);
        false
    }
}
