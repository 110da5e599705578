package dev.workboard.domain.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.domain.Refusal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronScheduleTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "a skipped time fires later|30 2 * * *|Europe/Berlin|2027-03-27T02:00Z|03-28T03:30+02:00 03-29T02:30+02:00",
                "a repeated time fires once|30 2 * * *|Europe/Berlin|2027-10-30T02:00Z|10-31T02:30+02:00 11-01T02:30+01:00",
                "the morning stays the morning|0 9 * * 1-5|America/New_York|2027-03-12T00:00Z|03-12T09:00-05:00 03-15T09:00-04:00",
                "every hour keeps its pace|@hourly|Europe/Berlin|2027-10-30T23:30Z|10-31T02:00+02:00 10-31T02:00+01:00 10-31T03:00+01:00",
                "midnight may not exist|@daily|America/Santiago|2027-09-04T12:00Z|09-05T01:00-03:00 09-06T00:00-03:00",
                "a week may start on Sunday|0 9 * * sun-thu|UTC|2027-01-07T00:00Z|01-07T09:00Z 01-10T09:00Z 01-11T09:00Z",
                "or end on it|0 9 * * FRI-SUN|UTC|2027-01-09T00:00Z|01-09T09:00Z 01-10T09:00Z 01-15T09:00Z",
                "after a star both days count|0 0 */2 * mon|UTC|2027-01-01T00:00Z|01-11T00:00Z 01-25T00:00Z 02-01T00:00Z",
                "a full range is no star|0 0 1-31 * mon|UTC|2027-01-01T00:00Z|01-02T00:00Z 01-03T00:00Z",
                "either day counts|0 0 13 * 5|UTC|2027-01-07T00:00Z|01-08T00:00Z 01-13T00:00Z 01-15T00:00Z"
            })
    void firingsAreRightAcrossChangesOfTheClock(String name, String cron, String zone, String from, String expected) {
        CronSchedule firings = CronSchedule.of(cron, zone);
        List<String> times = List.of(expected.split(" ", -1));

        assertThat(LongStream.iterate(OffsetDateTime.parse(from).toInstant().toEpochMilli(), firings::after)
                        .skip(1)
                        .limit(times.size())
                        .mapToObj(time -> OffsetDateTime.ofInstant(Instant.ofEpochMilli(time), ZoneId.of(zone))
                                .toString()
                                .substring("2027-".length())))
                .containsExactlyElementsOf(times);
    }

    @ParameterizedTest
    @CsvSource({"0 9 * *,UTC", "61 * * * *,UTC", "0 0 30 2 *,UTC", "@daily,Mars/Olympus"})
    void whatCanNeverFireIsRefused(String cron, String zone) {
        assertThatThrownBy(() -> CronSchedule.of(cron, zone).after(0)).isInstanceOf(Refusal.class);
    }
}
