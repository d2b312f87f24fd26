from pandas.testing import assert_frame_equal

from regcourse.data import load_ames, load_ames_full, load_concrete, load_lending_club


def test_full_ames_holds_the_lectures_houses_and_keeps_none_apart_from_missing():
    sales, (houses, price) = load_ames_full(), load_ames()
    assert sales.shape == (1460, 81) and sales.dropna().empty
    assert_frame_equal(sales[houses.columns], houses, check_dtype=False)
    assert (sales["SalePrice"] == price).all()
    assert sales["MasVnrType"].isna().sum() == 8


def test_concrete_and_the_loans_are_whole():
    concrete, loans = load_concrete(), load_lending_club()
    assert concrete.dropna().shape == (1030, 9) and loans.dropna().shape == (9857, 23)
    assert round(concrete["compressive_strength"].mean(), 3) == 35.818
    assert loans["Class"].value_counts().to_dict() == {"good": 9340, "bad": 517}
