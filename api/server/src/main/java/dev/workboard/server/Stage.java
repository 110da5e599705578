package dev.workboard.server;

import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.SmartLifecycle;

/** The steps of a server's start, in their order. Spring takes them in reverse when the server stops. */
enum Stage {
    /** The reactions of this node begin at the head of the log, before anything here writes to it. */
    REACTIONS(false),
    GAUGES(false),
    /** What the last server's workers left is settled before any call is taken. */
    RECOVERY(false),
    /** The sockets close after the writer has drained, so that each accepted write gets its answer. */
    CONNECTIONS(true),
    WRITES(true),
    FRONT(true),
    /** The address is published, the views catch up, and the server begins to act by itself. */
    WORK(true),
    READY(true);

    private final boolean afterJetty;

    Stage(boolean afterJetty) {
        this.afterJetty = afterJetty;
    }

    /** What to do at this stage of the start, and what at this stage of the stop. */
    SmartLifecycle of(Runnable start, Runnable stop) {
        int phase = (afterJetty ? WebServerApplicationContext.GRACEFUL_SHUTDOWN_PHASE + 1 : 0) + ordinal();
        return new SmartLifecycle() {
            private volatile boolean running;

            /** It counts as running from the first moment, so that a start which fails halfway is undone too. */
            @Override
            public void start() {
                running = true;
                start.run();
            }

            @Override
            public void stop() {
                running = false;
                stop.run();
            }

            @Override
            public boolean isRunning() {
                return running;
            }

            @Override
            public int getPhase() {
                return phase;
            }
        };
    }
}
