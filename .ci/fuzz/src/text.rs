//! Any bytes are read, checked, written in every format and read again, without a panic.

#![no_main]

use keymove_formats::{Format, Input, ReadOptions, Reader, Record, WriteOptions, Writer};

fn read(bytes: &[u8]) -> Vec<Record> {
    let entries = Reader::open(Input::text("fuzz", bytes)).into_iter().flatten();
    entries.map_while(Result::ok).take(20).map(|it| it.check(&ReadOptions::default())).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let records = read(bytes);
    // One format a run, so that most of the time goes to the parser.
    let formats =
        [Format::Text, Format::Jsonl, Format::Csv, Format::Pgn, Format::Epd, Format::Lichess];
    let mut writer =
        Writer::new(Vec::new(), WriteOptions::new(formats[bytes.len() % formats.len()]));
    records.into_iter().for_each(|record| writer.write(record).unwrap());
    read(&writer.finish().unwrap());
});
