package dev.workboard.delivery.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JUnitReportsTest {
    @TempDir
    Path folder;

    @Test
    void itReadsWhatACheckHasJustWrittenAndNothingThatWasThere() throws IOException {
        Files.writeString(folder.resolve("committed.xml"), "<testsuite><testcase name='forged'/></testsuite>");
        JUnitReports reports = new JUnitReports(folder, List.of());
        Files.writeString(folder.resolve("pom.xml"), "<project><testcase name='other'/></project>");
        Files.writeString(
                folder.resolve("entity.xml"),
                "<!DOCTYPE a [<!ENTITY e SYSTEM 'committed.xml'>]><testsuite>&e;</testsuite>");
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("report.xml"), """
                <testsuites>
                  <testsuite name="sums"><testcase classname="test" name="adds"/><testcase classname="test" name="adds"><skipped/></testcase></testsuite>
                  <testsuite name="B"><testcase classname="a.B" name="fails"><failure>why</failure><system-out/></testcase>
                    <testcase classname="a.B" name="shakes"><flakyFailure/></testcase></testsuite>
                  <testcase name="%s/broken.js"><error/></testcase>
                </testsuites>""".formatted(folder));

        assertThat(reports.readNew())
                .hasToString(
                        "{a.B > fails=FAILED, a.B > shakes=FLAKY, broken.js=FAILED, sums > adds=PASSED, sums > adds (2)=SKIPPED}");
        assertThat(reports.readNew()).isEmpty();
    }

    @Test
    void globsChooseTheReports() throws IOException {
        JUnitReports reports = new JUnitReports(folder, List.of("**/*.junit"));
        Files.writeString(folder.resolve("top.junit"), "<testsuite><testcase name='chosen'/></testsuite>");
        Files.writeString(folder.resolve("fixture.xml"), "<testsuite><testcase name='other'/></testsuite>");

        assertThat(reports.readNew()).containsOnlyKeys("chosen");
    }
}
