#include "harness/files.h"

#include "formats/parameters.h"

static void check_reads(const char *bytes, size_t size) {
    FaceRecipe recipe = {0};
    Error error;
    file_write_bytes("p.txt", bytes, size);
    if (!parameters_read(file_scanner("p.txt"), &recipe, &error))
        FAIL("%s: %s", bytes, error.text);
    assert_memory_equal(&recipe, (&(FaceRecipe){1, 0.1, {-0.3, 0.2}}), sizeof recipe);
}

TEST(parameters_ship_as_promised) {
    assert_string_equal(file_read(project_file("etc/parameters.txt")), "1.0 0.1 0.3 0.2\n");
}

TEST(parameters_read_alike_however_they_are_typed_and_saved) {
    const char *const forms[] = {
        "1.0 0.1 -0.3 0.2\n",
        "1,0.1,-0.3,0.2\n",
        "1, 0.1, -0.3, 0.2\n",
        "1,0 0,1 -0,3 0,2\n",
        "1;0,1;-0,3;0,2\n",
        "1;0.1;-0.3;0.2;\n",
        "1\n0.1\n-0.3\n0.2\n",
        "1\n0,1\n-0,3\n0,2\n",
        "sigma r vx vy\n1. .1 -3E-1 +0.2f\n",
        "density,radius,vx,vy\n\"1\",\"0,1\",\"-0,3\",\"0,2\"\n",
        "My face\n1 0.1 -0.3 0.2 ; fast\n",
        "sep=;\n1;0,1;-0,3;0,2\n;;;\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        for (int form = 0; form < SAVED_FORMS; form++) {
            Saved saved = text_saved_as(forms[i], form);
            check_reads(saved.bytes, saved.size);
        }
    }
    const char *pasted = "1 0.1 \u22120.3 0.2";
    check_reads(pasted, strlen(pasted));
}

TEST(bad_parameters_name_line_and_cause_and_change_nothing) {
    const char *const cases[][2] = {
        {"0.1 0.3 0.2", "p.txt:1: found 3 numbers"},
        {"0.1 0.3 0.2", "r vx vy"},
        {"0,1 0,3", "found 2 numbers"},
        {"\n1 0.1 0.3 0.2 7", "p.txt:2: found 5 numbers"},
        {"", "p.txt:1: found 0 numbers"},
        {"1 100 0.3 0.2", "pixels"},
        {"1\n0\n0.3\n0.2", "p.txt:2: the radius is 0; it must be positive"},
        {"-1 0.1 0.3 0.2", "the density is -1"},
        {"1 0.1 nan 0.2", "vx is 'nan', which is not finite"},
        {"inf 0.1 0.3 0.2", "not finite"},
        {"1 0.1 0.3 1e999", "vy is inf"},
        {"1,0.1,(0.3),0.2", "(0.3) could be a spreadsheet's way to write -0.3"},
        {"1,n/a,0.3,0.2", "the radius is 'n/a', which"},
        {"abc 0.1 0.3 0.2", "the density is 'abc'"},
        {"r sigma vx vy\n0.1 1 0.3 0.2", "another order"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FaceRecipe recipe = {7, 7, {7, 7}};
        Error error;
        file_write("p.txt", cases[i][0]);
        assert_false(parameters_read(file_scanner("p.txt"), &recipe, &error));
        assert_contains(error.text, cases[i][1]);
        assert_true(recipe.density == 7 && recipe.radius == 7);
    }
}
