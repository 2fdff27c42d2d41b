//! Polar files in each format and spelling, and the sections that they give.

use std::f64::consts::{PI, TAU};

use approx::assert_abs_diff_eq;
use cozy_physics_core::aero::{Airfoil, Coefficients, Polars};
use proptest::prelude::*;

use crate::common::seeded;

/// A made-up section: angle, lift, drag and moment. Unsorted, as solvers write them.
const ROWS: [[f64; 4]; 5] = [
    [0.0, 0.25, 0.006, -0.05],
    [8.0, 1.05, 0.012, -0.04],
    [16.0, 1.5, 0.045, -0.02],
    [20.0, 1.25, 0.125, -0.03],
    [-6.0, -0.35, 0.009, -0.06],
];

/// `head`, then each of the rows through `pattern`, in which A, L, D and M stand for its values.
fn file(head: &str, pattern: &str) -> String {
    let row = |row: &[f64; 4]| {
        ["A", "L", "D", "M"].iter().zip(row).fold(pattern.to_owned(), |text, (key, value)| {
            text.replace(key, &format!("{value:.3}"))
        })
    };
    format!("{head}\n{}\n", ROWS.iter().map(row).collect::<Vec<_>>().join("\n"))
}

fn formats() -> [(String, Option<f64>); 7] {
    let run = " 1 1 Reynolds number fixed   Mach number fixed\n\n Mach = 0.000  Re = 0.250 e 6  Ncrit = 9.000\n";
    [
        (
            file(
                &format!(
                    " XFOIL\n{run}\n  alpha  CL  CD  CDp  CM  Top_Xtr  Bot_Xtr\n ----- --- --- ---"
                ),
                "  A  L  D  0.001  M  0.5  0.9",
            ),
            Some(2.5e5),
        ),
        (
            file(
                &format!("xflr5\n{run}\n alpha CL CD CDp Cm Top Xtr Bot Xtr Cpmin Chinge XCp"),
                "A L D 0.001 M 0.5 0.9 -1.0 0.0 0.0 0.0 0.3",
            ),
            Some(2.5e5),
        ),
        (
            file(
                "Reynolds number,50000\nMax Cl/Cd,87.5\nMax Cl/Cd alpha,8\n\nAlpha,Cl,Cd,Cdp,Cm",
                "A,L,D,0.001,M",
            ),
            Some(5e4),
        ),
        (
            file(
                "Title: mine\n\nReynolds Number: 1e4\nStall AOA (deg): 16.0\nAOA (deg) CL CD Cm25",
                "A\tL\tD\tM",
            ),
            Some(1e4),
        ),
        (
            file(
                "Lift and drag against angle\n\nRun,Drag coefficient,Angle of attack (°),Cm,Lift coefficient",
                "first try,D,A,M,L",
            ),
            None,
        ),
        (file("Re;alpha;cl;cd;cm", "1 000 000;A;L;D;M"), Some(1e6)),
        (
            file("\"alpha [deg]\",\"C_L\",\"C_D\",\"C_M\",,", "\"A\",\"L\",\"D\",\"M\",,")
                + ",,,,,\nAverage,0.74,0.04,0\n",
            None,
        ),
    ]
}

fn values(at: Coefficients) -> [f64; 3] {
    [at.lift, at.drag, at.moment]
}

fn airfoil(text: &str) -> Airfoil {
    Polars::read(text.as_bytes()).unwrap().airfoil(1e6)
}

#[test]
fn every_format_gives_its_rows_however_it_was_saved() {
    for (text, reynolds_number) in formats() {
        let utf16 =
            [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let respelled = [
            text.clone(),
            text.to_uppercase(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            format!("Wind tunnel, run 3\n\n{}", text.replace('\n', "\n\n")),
            text.replace(',', ";").replace('.', ","),
            text.replace([',', ';'], "\t"),
            text.replace('6', "\u{ff16}"),
            text.replace("-0", "\u{2212}0"),
        ];
        for bytes in respelled.map(String::into_bytes).into_iter().chain([utf16]) {
            let shown = String::from_utf8_lossy(&bytes);
            let polars = Polars::read(&bytes).unwrap_or_else(|error| panic!("{error}\n{shown}"));
            assert_eq!(polars.reynolds_numbers().next(), reynolds_number, "{shown}");
            for [angle, lift, drag, moment] in ROWS {
                let found = values(polars.airfoil(1e6).at(angle.to_radians()));
                assert_abs_diff_eq!(&found[..], &[lift, drag, moment][..], epsilon = 1e-12);
            }
        }
    }
}

#[test]
fn the_nearest_reynolds_number_by_ratio_is_picked() {
    let block = |reynolds, drag| {
        format!("Reynolds Number: {reynolds}\nAOA (deg) CL CD\n0 0.1 {drag}\n5 0.6 {drag}\n")
    };
    let polars = Polars::read((block("1,000,000", 0.01) + &block("10k", 0.03)).as_bytes()).unwrap();
    assert_eq!(polars.reynolds_numbers().collect::<Vec<_>>(), [1e4, 1e6]);
    assert_eq!([9e4, 1.1e5].map(|it| polars.airfoil(it).at(0.0).drag), [0.03, 0.01]);
}

#[test]
fn what_is_broken_or_ambiguous_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("title\n0 0.2 0.01\n5 0.7 0.01", Some(2), "no line names the columns"),
        ("alpha cl cd\n0 0.2 0.01\n5 O.7 0.01", Some(3), "lift \"o.7\" is not a number"),
        ("alpha cl cd\n0 0.2 0.01\n1O 0.7 0.01", Some(3), "angle \"1o\" is not a number"),
        ("alpha,cl,cd\n0,0.2,0.01\n#DIV/0!,0.7,0.01", Some(3), "is not a number"),
        ("alpha,cl,cd\n0,0.2,0.01\n5,,0.01", Some(3), "lift is missing"),
        ("alpha,cl,cd\n0,0.2,0.01\n5,nan,0.01", Some(3), "not a number"),
        ("alpha cl cd cm x\n0 0.2 0.01 0 1\n5 0.7 0.0 1", Some(3), "the rows above have 5"),
        ("alpha,cl,cd\n0,0,2,0,01", Some(2), "both decimals and columns"),
        ("alpha cl cd cl\n", Some(1), "two columns give the lift"),
        ("test run alpha cl cd\n1 0 0.2 0.01 7 8", Some(2), "6 values under 5 names"),
        ("alpha cl cd\n0 0.2 0.01\n5 0.7 0.01\n0 0.5 0.01", Some(4), "other values in line 2"),
        ("alpha cl cd\n0 0.2 -0.01", Some(2), "negative"),
        ("alpha cl cd\n0 0.2 60", Some(2), "too large"),
        ("alpha cl cd\n0 0.2 0.01", Some(2), "only one angle"),
        ("alpha cl cd\n0 0.2 0.01\n0.1 0.8 0.01", Some(2), "radians"),
        ("alpha cl cd\n", None, "no rows"),
        ("PK\u{3}\u{4}\0\0xl", None, "not a text table"),
        (&"0\n".repeat(Polars::MAX_BYTES), None, "over 1 MB"),
    ] {
        let error = Polars::read(text.as_bytes()).unwrap_err();
        assert!(error.line == line && error.to_string().contains(cause), "{error}, not {cause}");
    }
}

#[test]
fn the_default_is_a_thin_section_that_stalls_into_a_flat_plate() {
    let at = |degrees: f64| Airfoil::default().at(degrees.to_radians());
    assert_abs_diff_eq!(at(-10.0).lift, -TAU * 10_f64.to_radians(), epsilon = 1e-12);
    assert!(at(25.0).lift < 0.5 * at(15.0).lift);
    assert_abs_diff_eq!(at(45.0).lift, 1.005, epsilon = 1e-12);
    // Face on, the force is at half the chord.
    assert_abs_diff_eq!(&values(at(90.0))[..], &[0.0, 2.02, -2.01 / 4.0][..], epsilon = 1e-12);
    assert_abs_diff_eq!(at(135.0 + 720.0).lift, -1.005, epsilon = 1e-12);
    assert_eq!(at(f64::NAN), Coefficients::default());
}

#[test]
fn short_and_one_sided_tables_are_completed() {
    let short = airfoil("alpha (rad),cl,cd\n-0.05,-0.1,0.01\n0.05,0.5,0.01");
    assert_abs_diff_eq!(short.at(0.25).lift, 0.2 + 6.0 * 0.25, epsilon = 1e-12);
    let half = airfoil("alpha cl cd\n0 0 0.01\n10 1 0.02\n90 0.1 1.8\n180 0 0.03");
    assert_abs_diff_eq!(&values(half.at(-PI / 2.0))[..], &[-0.1, 1.8, 0.0][..], epsilon = 1e-12);
    let turn = airfoil("alpha cl cd\n0 0.2 0.01\n10 1.2 0.02\n350 -0.8 0.02\n360 0.2 0.01");
    assert_abs_diff_eq!(turn.at(-5_f64.to_radians()).lift, -0.3, epsilon = 1e-12);
}

#[test]
fn the_stored_text_of_the_largest_file_is_read_back() {
    let row = |index| format!("{} 0 1\n", f64::from(index) / 1000.0);
    let mut file = format!("alpha cl cd\n{}", (1..110_000).map(row).collect::<String>());
    file.truncate(file[..Polars::MAX_BYTES].rfind('\n').unwrap());
    let polars = Polars::read(file.as_bytes()).unwrap();
    let stored = polars.to_string();
    assert!(stored.len() > Polars::MAX_BYTES);
    assert!(Polars::from_text(&stored.replace('\n', "\r\n")) == Ok(polars));
    let respelled = Polars::from_text(&stored.replacen("9.0", "9", 1));
    assert!(respelled.unwrap_err().to_string().contains("over 1 MB"));
    assert_eq!(Polars::from_text(&Polars::default().to_string()), Ok(Polars::default()));
}

/// A number from 0 to `most`, of any order of magnitude.
fn up_to(most: f64) -> impl Strategy<Value = f64> {
    (0.0..=most, prop_oneof![Just(0), -320..0]).prop_map(|(it, power)| it * 10_f64.powi(power))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn tables_of_any_numbers_are_stored_exactly(
        tables in prop::collection::btree_map(1..u64::MAX, (up_to(170.0), [up_to(9.0), up_to(9.0), up_to(9.0)]), 1..5),
    ) {
        let table = |(reynolds, (angle, [lift, drag, moment])): (&u64, &(f64, [f64; 3]))| {
            let reynolds = (*reynolds as f64).sqrt();
            format!("{reynolds:e};{angle:e};{lift:e};{drag:e};-{moment:e}\n{reynolds:e};185;0;1;0\n")
        };
        let file = format!("Re;alpha;cl;cd;cm\n{}", tables.iter().map(table).collect::<String>());
        let polars = Polars::read(file.as_bytes()).unwrap();
        prop_assert_eq!(Polars::from_text(&polars.to_string()), Ok(polars));
    }

    #[test]
    fn any_table_is_continuous_all_round_and_reads_back(
        rows in prop::collection::btree_map(-17..=17, (-1.5..1.5, 0.0..2.0), 2..20),
    ) {
        let row = |(angle, (lift, drag)): (&i32, &(f64, f64))| format!("{} {lift} {drag}\n", angle * 10);
        let polars = Polars::read(format!("alpha cl cd\n{}", rows.iter().map(row).collect::<String>()).as_bytes()).unwrap();
        prop_assert_eq!(&Polars::read(polars.to_string().as_bytes()).unwrap(), &polars);
        let airfoil = polars.airfoil(1e6);
        for step in -2000..2000 {
            let [a, b] = [step, step + 1].map(|it| airfoil.at((f64::from(it) / 10.0).to_radians()));
            prop_assert!((a.lift - b.lift).abs() < 0.1 && (a.drag - b.drag).abs() < 0.1 && a.drag >= 0.0);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_finite_values(
        format in 0..7_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"09.,;-e\"\n\t \0\xff".to_vec())), 1..8),
        angle in -10.0..10.0,
    ) {
        let mut bytes = formats()[format].0.clone().into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(polars) = Polars::read(&bytes) {
            prop_assert!(values(polars.airfoil(1e6).at(angle)).iter().all(|it| it.is_finite()));
            prop_assert_eq!(Polars::read(polars.to_string().as_bytes()), Ok(polars));
        }
    }
}

fn reynolds_numbers_of(text: &str) -> Vec<f64> {
    let polars = Polars::read(text.as_bytes()).unwrap();
    for [angle, lift, drag, _] in ROWS {
        let found = polars.airfoil(1e9).at(angle.to_radians());
        assert_abs_diff_eq!([found.lift, found.drag][..], [lift, drag][..], epsilon = 1e-12);
    }
    polars.reynolds_numbers().collect()
}

fn refusal(file: &[u8]) -> String {
    Polars::read(file).unwrap_err().to_string()
}

#[test]
fn aerodyn_files_are_read_with_one_table_or_several() {
    let old = file(
        "A title with Cl and Cd\n1 Number of airfoil tables in this file\n 0.75 Reynolds numbers in millions\n 0.0 Control setting\n 8.0 Stall angle (deg)\n -1.5 Angle of attack for minimum CD (deg)",
        "A L D M",
    );
    assert_eq!(reynolds_numbers_of(&format!("{old}EOT\n")), [7.5e5]);
    assert!(refusal(old.replace("1.050", "x").as_bytes()).starts_with("line 8: the lift"));

    let table = |millions| {
        file(
            &format!(
                "{millions} Re ! Reynolds number in millions\n0 Ctrl ! 0 for now\nDefault T_f0 ! [default = 3]\n5 NumAlf ! Number of lines\n! Alpha Cl Cd Cm\n! (deg) (-) (-) (-)"
            ),
            "A L D M ! 1 remark",
        )
    };
    let new =
        format!("! AirfoilInfo\n2 NumTabs ! Number of airfoil tables in this file\n{}", table(3.0));
    assert_eq!(reynolds_numbers_of(&format!("{new}{}", table(6.0))), [3e6, 6e6]);
    assert!(refusal(new.as_bytes()).contains("has 2 tables, and it has 1"));
}

#[test]
fn a_wind_tunnels_file_of_drag_is_read_and_one_of_lift_is_named() {
    let run = |reynolds, names| {
        file(
            &format!("Average Reynolds #:\n{reynolds}\nNumber of angles of attack:\n5\n{names}"),
            "A L D 0.01 0.01 0.01 0.01",
        ) + "Tabulated from data in file A1.DAT\n"
    };
    let (head, names) =
        ("Airfoil: A1\nNumber of Reynolds #'s:\n2\n", "alpha / Cl / Cd / Spanwise Cd's >>>");
    assert_eq!(
        reynolds_numbers_of(&format!("{head}{}{}", run(60700, names), run(99900, names))),
        [60700.0, 99900.0]
    );
    assert!(refusal(run(60700, "alpha / Cl / Cm").as_bytes()).contains(".drg"));
}

#[test]
fn no_row_of_numbers_is_dropped_in_silence() {
    // A dash for the minus, as Windows-1252 has it.
    assert!(
        refusal(b"alpha cl cd\n\x961 \x960.1 0.01\n0 0 0.01\n2 0.2 0.01\n")
            .starts_with("line 2: a character")
    );
    assert!(
        refusal(b"Re = 1\xa0000\xa0000\nalpha cl cd\n0 0 0.01\n2 0.2 0.01\n").contains("UTF-8")
    );
    assert!(refusal(b"alpha cl cd\n~1 ~0.1 0.01\n0 0 0.01\n2 0.2 0.01\n").starts_with("line 2"));
    assert!(refusal(b"-2 -0.2 0.01\nalpha cl cd\n0 0 0.01\n2 0.2 0.01\n").starts_with("line 1"));
}

#[test]
fn an_outline_is_named_as_one() {
    assert!(
        refusal(b"NACA 0012\n1.0 0.0\n0.5 0.05\n0.0 0.0\n0.5 -0.05\n1.0 0.0\n")
            .contains("coordinates")
    );
}
