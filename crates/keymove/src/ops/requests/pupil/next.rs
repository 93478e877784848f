//! The next puzzles for a pupil, as records.

use std::path::Path;

use clap::Args;
use keymove_formats::Input;

use crate::{
    analysis::Plan,
    library::{Picker, Reading, Register, now},
    ops::{
        Host, Request, RequestError, Work,
        booklet::Stock,
        requests::{OnInputs, on_inputs::Opened},
    },
};

/// What a pupil should solve next. It is the same until an attempt is recorded.
#[derive(Args)]
pub struct Next {
    /// The pupil, by enough whole words of the name
    #[arg(value_name = "NAME")]
    pupil: String,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Next {
    fn start(&self, _: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let on = &self.on;
        let pupil = Register::of(&on.shelf.library.open_existing(&[], host)?).find(&self.pupil)?;
        let stock = Stock::open(on, &[], host)?;
        stock.rate_enough()?;
        let (library, query, count) = (&stock.library, &stock.query, self.count.into());
        let register = Register::of(library);
        let numbers = match on.shelf.named(
            library,
            (query, count),
            register.seen(&pupil)?,
            &stock.options.budget,
        )? {
            Some(numbers) => numbers,
            None => Picker::for_pupil(&register, &pupil, query.clone(), now())?.next(count)?,
        };
        let opened = Opened {
            inputs: vec![Reading::of_numbers(library.path(), query.clone(), numbers).into()],
            options: stock.options.clone(),
            keeping: vec![library.path().into()],
            are_all_stored: true,
            notice: stock.notice.clone(),
        };
        on.analyze_opened(Plan::empty(), opened, host, Ok)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}
