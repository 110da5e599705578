package dev.workboard.projection;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardEvent.SessionPinned;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardMovedToBoard;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.testkit.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewsFileTest extends ProjectionFixture {
    private static final BoardId TEAM = new BoardId("team");

    @Test
    void eachRevisionMovesOnlyForWhatItsReadersSee() {
        long board = given(on(TEAM, new BoardCreated(), new SessionsSpecSet(SessionsSpec.DEFAULT)));
        assertThat(read(Progress::read)).isEqualTo(new Progress(board, board, board));

        long pin = given(on(TEAM, new SessionPinned("agent:main:chat", "stuck")));
        long tab = given(onDashboard("agent:main:chat", new TabCreated(new Tab("main", "Main", Tab.Dock.RIGHT))));
        assertThat(read(Progress::read)).isEqualTo(new Progress(tab, board, pin));

        givenCard("A", Status.TODO);
        assertThat(read(Progress::read)).isEqualTo(new Progress(tab + 1, tab + 1, pin));
    }

    @Test
    void aReopenedFileGoesOnWhereItStopped() {
        givenCard("Before", Status.TODO);
        Progress reached = read(Progress::read);
        closeViews();
        givenCard("Meanwhile", Status.TODO);

        assertThat(open().progress()).isEqualTo(reached);
        open().start();
        assertThat(rows("SELECT cards FROM card_counts")).containsExactly("2");
    }

    @Test
    void aFileThatIsNoDatabaseIsBuiltAgain() throws IOException {
        CardId id = givenCard("Kept", Status.TODO);
        Files.writeString(viewsFile(), "not a database".repeat(100));
        assertThat(rows("SELECT id FROM cards")).containsExactly(id.value());
    }

    @Test
    void aFileMadeFromAnotherLogIsBuiltAgain(@TempDir Path elsewhere) {
        try (TestStore other = new TestStore(elsewhere)) {
            other.create("Foreign");
            try (Replay replay = new Replay(viewsFile(), other.log, progress -> {})) {
                replay.advanceTo(other.log.committed());
            }
        }
        CardId own = givenCard("Own", Status.TODO);
        assertThat(rows("SELECT id FROM cards")).containsExactly(own.value());
    }

    @Test
    void theViewsAreTheSameHoweverTheEventsWereBatched() {
        CardId id = givenCard(titled("A").with(Field.LABELS, List.of("bug")), Status.READY);
        for (CardEvent event : List.<CardEvent>of(
                moved(Status.READY, Status.RUNNING),
                new CommentAdded("c", "Half way"),
                new CardMovedToBoard(BoardId.DEFAULT, TEAM),
                moved(Status.RUNNING, Status.DONE),
                new CardArchived(null))) {
            given(on(id, event));
            read(Progress::read);
        }
        try (Replay inOneBatch = new Replay(folder.resolve("replay.sqlite"), store.log, progress -> {})) {
            inOneBatch.advanceTo(store.log.committed());
            Replay.CONTENTS.forEach(
                    (table, select) -> assertThat(rows(select)).as(table).isEqualTo(rows(inOneBatch.views(), select)));
        }
    }
}
