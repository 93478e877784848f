//! Every operation ends with its budget. One that did not would make a test hang; how soon each
//! ends is for `cargo bench --bench stopping`.

use std::{collections::BTreeSet, time::Duration};

use keymove::{
    Run,
    formats::Input,
    ops::{Host, Operation, Options, Step, Steps},
};

use crate::{
    hostile::{Case, cases},
    keymove,
};

fn start(case: &Case, limits: &[&str], host: &Host) -> Run {
    let mut options = Options::default();
    for option in case.options().chain(["model=fast"]).chain(limits.iter().copied()) {
        let (name, value) = option.split_once('=').map_or((option, None), |it| (it.0, Some(it.1)));
        options.add(name, value);
    }
    let request = case.operation.parse::<Operation>().unwrap().request(&options).unwrap();
    request.start(vec![Input::text("hostile", case.input.as_str())], host).unwrap().run
}

/// Runs to the end, and waits for every thread. Gives the number of records done.
fn finish(mut run: Run, name: &str) -> usize {
    while let Some(step) = run.step() {
        assert!(!matches!(step, Step::Bad(_) | Step::Unreadable(_)), "{name}: {step:?}");
    }
    let done = run.records();
    run.stop();
    done
}

#[test]
fn every_operation_has_a_case() {
    let tried: BTreeSet<_> = cases().iter().map(|case| case.operation).collect();
    assert_eq!(tried, Operation::ALL.iter().map(|operation| operation.name()).collect());
}

#[test]
fn a_limit_on_each_record_ends_every_operation() {
    // An order has no records to limit, and goes on until it is met.
    for case in cases().iter().filter(|case| case.operation != "compose") {
        for limit in ["node-limit=1", "node-limit=3000", "time-limit=0.02"] {
            let run = start(case, &["engine=builtin", limit], &Host::default());
            assert!(finish(run, &case.name()) > 0, "{}", case.name());
        }
    }
}

#[test]
fn a_cancel_or_a_deadline_ends_every_operation() {
    for engine in ["engine=builtin", "engine=auto"] {
        for case in cases() {
            let host = Host::default();
            let run = start(&case, &[engine, "time-limit=none"], &host);
            std::thread::sleep(Duration::from_millis(40));
            host.cancel.cancel();
            finish(run, &case.name());
            let limits = [engine, "time-limit=none", "max-time=0.04"];
            finish(start(&case, &limits, &Host::default()), &case.name());
        }
    }
}

#[test]
fn a_record_that_ran_out_says_so() {
    for command in ["verify", "tree", "rate"] {
        let limits = ["--time-limit=0.1", "--node-limit=1", "--format=jsonl", "--model=fast"];
        let run = keymove(&[&[command, crate::hostile::QUEENS], &limits[..]].concat(), "");
        assert!(run.stdout.contains("\"out-of-budget\""), "{command}: {}", run.stdout);
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_never_answers_is_bound_by_the_time_limit() {
    let folder = tempfile::tempdir().unwrap();
    let engine = crate::engine_script(folder.path(), ":");
    let flags = ["--time-limit=0.2", "--engine-timeout=none", "--format=jsonl", "--engine"];
    let puzzle = "r3k3/8/8/3N4/8/8/PP6/6K1 w - - pv Nc7+;";
    let run =
        keymove(&[&["verify", "-"], &flags[..], &[engine.to_str().unwrap()]].concat(), puzzle);
    assert!(run.stdout.contains("\"out-of-budget\""), "{}", run.stdout);
}

#[cfg(unix)]
#[test]
fn nor_is_a_program_that_never_says_uciok_waited_for() {
    let flags = ["--time-limit=0.1", "--engine-timeout=none", "--engine=cat"];
    keymove(&[&["verify", crate::PUZZLES], &flags[..]].concat(), "")
        .refused("within the time limit");
}
