//! Times, which a library keeps as milliseconds since 1970.

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, NaiveTime, Utc};
use keymove_core::text::excerpt;

pub(super) const DAY: i64 = 86_400_000;

/// The present time.
pub fn now() -> i64 {
    Utc::now().timestamp_millis()
}

/// The date in the machine's time zone, as `2026-03-14`.
pub(crate) fn date_of(time: i64) -> String {
    let time = DateTime::from_timestamp_millis(time).unwrap_or_default();
    time.with_timezone(&Local).date_naive().to_string()
}

/// Reads a date with or without a time of day, or Lichess's milliseconds, or seconds.
pub(crate) fn parse_date(written: &str) -> Result<i64, String> {
    let refuse = |cause: &str| format!("the date \"{}\" {cause}", excerpt(written));
    let written = written.trim();
    let time = match (written.parse::<i64>(), DateTime::parse_from_rfc3339(written)) {
        (Ok(millis @ 100_000_000_000..), _) => millis,
        (Ok(seconds @ 100_000_000..), _) => seconds * 1000,
        // A spreadsheet's count of days, which is 25,569 for 1970.
        (Ok(days @ 36_000..80_000), _) => (days - 25_569) * DAY + DAY / 2,
        (_, Ok(time)) => time.timestamp_millis(),
        _ => {
            let (day, clock) = day_of(written).map_err(refuse)?;
            let time = NaiveDateTime::new(day, clock_of(clock).map_err(refuse)?);
            let local = time.and_local_timezone(Local).earliest();
            local.map_or(time.and_utc().timestamp_millis(), |it| it.timestamp_millis())
        }
    };
    if time > now() + 2 * DAY { Err(refuse("is still to come")) } else { Ok(time) }
}

const UNREAD: &str = "is not written like 2026-03-14";

fn clock_of(written: &str) -> Result<NaiveTime, &'static str> {
    let written = written.trim_start_matches([' ', ',']);
    let written = if written.is_empty() { "12:00" } else { written };
    let forms = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
    let read = |form| NaiveTime::parse_from_str(written, form).ok();
    forms.into_iter().find_map(read).ok_or(UNREAD)
}

/// The day, and what follows it.
fn day_of(written: &str) -> Result<(NaiveDate, &str), &'static str> {
    let read = |form| NaiveDate::parse_and_remainder(written, form).ok();
    let forms = ["%d-%B-%y", "%d-%B-%Y", "%d %B %y", "%d %B %Y", "%B %d, %Y", "%B %d %Y"];
    let ends_there = |it: &(NaiveDate, &str)| !it.1.starts_with(|c: char| c.is_ascii_digit());
    let (day, rest) = written.split_once([' ', 'T']).unwrap_or((written, ""));
    let named = forms.into_iter().filter_map(read).find(ends_there);
    named.map_or_else(|| Ok((day_in_numbers(day)?, rest)), Ok)
}

fn day_in_numbers(written: &str) -> Result<NaiveDate, &'static str> {
    let parts: Result<Vec<u32>, _> = written.split(['-', '.', '/']).map(str::parse).collect();
    let date = |year: u32, month, day| {
        NaiveDate::from_ymd_opt(if year < 100 { 2000 + year } else { year } as i32, month, day)
    };
    match parts.as_deref() {
        Ok(&[year @ 1900..=9999, month, day]) => date(year, month, day).ok_or(UNREAD),
        Ok(&[day, month, year @ (0..100 | 1900..=9999)]) if written.contains('.') => {
            date(year, month, day).ok_or(UNREAD)
        }
        Ok(&[one, other, year @ (0..100 | 1900..=9999)]) => {
            match (date(year, one, other), date(year, other, one)) {
                (Some(one), Some(other)) if one != other => {
                    Err("may have the day or the month first: write it like 2026-03-14")
                }
                (one, other) => one.or(other).ok_or(UNREAD),
            }
        }
        _ => Err(UNREAD),
    }
}

#[test]
fn dates_are_read_as_spreadsheets_write_them_unless_they_are_ambiguous() {
    let day = |written| parse_date(written).map(date_of);
    for written in [
        "2025-03-14",
        "2025.03.14 9:30",
        "14.3.25",
        "3/14/2025 2:10 PM",
        "14/03/2025",
        "14-Mar-2025",
        "14-Mar-25",
        "14 Mar 2025",
        "14 March 2025 9:30",
        "Mar 14, 2025, 2:10 PM",
        "45730",
        "2025-03-14T12:00:01.5",
    ] {
        assert_eq!(day(written).as_deref(), Ok("2025-03-14"), "{written}");
    }
    assert_eq!(parse_date("1741953600000"), parse_date("2025-03-14T12:00:00Z"));
    assert_eq!(parse_date("1741953600"), Ok(1_741_953_600_000));
    assert!(day("3/4/2025").unwrap_err().contains("the day or the month first"));
    assert!(["2025-02-30", "9000-01-01", "450", "Tuesday"].iter().all(|it| day(it).is_err()));
}
