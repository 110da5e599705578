package dev.workboard.demo;

import dev.workboard.client.Backend;
import dev.workboard.client.CardSummary;
import dev.workboard.node.config.DataFolder;
import java.util.function.Consumer;
import java.util.function.Function;

/** The demo, from its settings to its last card. */
public final class Demo {
    public static final String REPOSITORY = DemoRepository.NAME;

    /** The title of the card that is left for the viewer to review. */
    public static final String CARD_IN_REVIEW = DemoRepository.LIMIT;

    private Demo() {}

    /** Writes the settings and makes the repository, before a server starts on the folder. */
    public static void prepare(DataFolder folder) {
        DemoWorker.configure(folder);
    }

    /** Fills the boards, and tells what happens to their cards until nothing more does. */
    public static void play(Backend backend, Consumer<String> say, Function<CardSummary, String> cardLine) {
        DemoProject.seed(backend);
        DemoRepository.seed(backend);
        DemoDashboard.seed(backend);
        new DemoNarrator(backend, say, cardLine).narrate();
    }
}
