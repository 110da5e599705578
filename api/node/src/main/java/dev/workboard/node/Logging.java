package dev.workboard.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.workboard.domain.Json;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Configures Logback to write warnings and errors to standard error. It silences the frameworks whose failures
 * Workboard reports in its own words.
 */
public final class Logging extends ContextAwareBase implements Configurator {
    private record LogLine(
            String time,
            String level,
            String logger,
            String message,
            @Nullable String trace) {}

    private static volatile boolean json;

    /** Switches the format, so that each later entry is one JSON object on a line. */
    public static void useJson() {
        json = true;
    }

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setTarget("System.err");
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setLayout(new LineLayout());
        encoder.setCharset(UTF_8);
        console.setEncoder(encoder);
        console.start();
        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(Level.WARN);
        root.addAppender(console);
        for (String quiet : List.of(
                "org.axonframework",
                "org.springframework",
                "org.flywaydb",
                "org.sqlite",
                "org.postgresql",
                "io.modelcontextprotocol")) {
            context.getLogger(quiet).setLevel(Level.OFF);
        }
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static final class LineLayout extends LayoutBase<ILoggingEvent> {
        @Override
        public String doLayout(ILoggingEvent event) {
            String trace =
                    event.getThrowableProxy() == null ? "" : ThrowableProxyUtil.asString(event.getThrowableProxy());
            LogLine entry = new LogLine(
                    event.getInstant().truncatedTo(ChronoUnit.MILLIS).toString(),
                    event.getLevel().toString(),
                    event.getLoggerName(),
                    event.getFormattedMessage(),
                    trace.isEmpty() ? null : trace);
            return json
                    ? Json.MAPPER.writeValueAsString(entry) + "\n"
                    : entry.time + " " + entry.level + " " + entry.message + "\n" + trace;
        }
    }
}
