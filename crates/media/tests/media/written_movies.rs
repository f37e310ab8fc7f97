use fastrand::Rng;
use lockstep_media::movie::{Format, Input, MovieWriter, Pad, PollColumns, Port, Recorded, Switch};
use lockstep_media::{Catalogue, Movie, Result, Rom};

use crate::build::{self, assert_refused, inputs};

const PLAIN: Recorded = Recorded {
    rom: None,
    ports: [Port::ThreeButton; 2],
    region: None,
    in_level: false,
};

fn written(name: &str, recorded: Recorded, polls: &[Input]) -> Result<Movie> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut writer = MovieWriter::create(&path, PollColumns::default(), recorded)?;
    polls.iter().try_for_each(|poll| writer.write(poll))?;
    writer.finish()?;
    build::open(std::fs::read(path).unwrap())
}

fn at(frame: u64, pad: Pad) -> Input {
    let mut poll = Input::new(pad, Pad::NONE);
    poll.frame = Some(frame);
    poll
}

#[test]
fn a_bk2_reads_back_with_its_rom_pads_and_region() {
    let rom = Rom::from_bytes("game.bin", build::rom(1, 0x400), Catalogue::known()).unwrap();
    let mut rng = Rng::with_seed(1);
    let mut pad = || Pad(rng.u16(..0x1000));
    let mut polls: Vec<_> = (0..200).map(|_| Input::new(pad(), pad())).collect();
    (polls[5].switch, polls[9].switch) = (Some(Switch::Reset), Some(Switch::Power));
    let recorded = Recorded {
        rom: Some(&rom),
        ports: [Port::SixButton; 2],
        region: Some((false, true)),
        in_level: true,
    };
    let movie = written("run.BK2", recorded, &polls).unwrap();
    assert_eq!(inputs(&movie), polls);
    let info = movie.info();
    assert_eq!((info.format, info.ports), (Format::BizHawk, recorded.ports));
    assert_eq!((info.japanese, info.pal), (Some(false), Some(true)));
    assert_eq!(info.rom_hash, Some(rom.sha1()));
}

#[test]
fn from_power_on_each_poll_lies_in_its_frame() {
    let polls = [at(2, Pad::A), at(3, Pad::B), at(6, Pad::C)];
    let frames = inputs(&written("run.bk2", PLAIN, &polls).unwrap());
    assert_eq!([2, 3, 6].map(|it| frames[it].pads), polls.map(|it| it.pads));
    let twice = [at(2, Pad::A), at(2, Pad::B)];
    assert_refused(written("run.bk2", PLAIN, &twice), "within frame 2");
    let movie = written("run.csv", PLAIN, &twice).unwrap();
    assert_eq!(movie.info().format, Format::Polls);
}
