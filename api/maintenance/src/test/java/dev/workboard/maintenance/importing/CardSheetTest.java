package dev.workboard.maintenance.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Refusal.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CardSheetTest {
    @TempDir
    Path folder;

    private ReadFile read(String text) throws IOException {
        return ReadFile.of(Files.writeString(folder.resolve("export"), text));
    }

    @ParameterizedTest
    @CsvSource({
        "14.03.2027,2027-03-14",
        "14 Mar 2027,2027-03-14",
        "3/14/2027,2027-03-14",
        "01/02/2027~B;13/02/2027,2027-02-01",
        "01/02/2027~B;02/13/2027,2027-01-02"
    })
    void aDateThatIsNotAmbiguousIsRead(String cells, LocalDate day) throws IOException {
        JsonNode card = read("title;scheduled\nA;" + cells.replace('~', '\n')).card("A");

        assertThat(card.get("scheduledAt").asLong())
                .isEqualTo(day.atStartOfDay(ZoneId.systemDefault()).toInstant().toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "title,position~A,1~~B,far|Row 4: position",
                "title,scheduled~A,01/02/2027|Row 2: scheduledAt",
                "title,notes~A,b,c|Row 2: it has more cells",
                "title~A~\"B|Row 3: a quote",
                "colour,size~red,1|named title"
            })
    void aRefusalNamesTheRowAndTheCause(String lines, String named) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n')))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(Reason.INVALID_FILE))
                .hasMessageContaining(named);
    }
}
