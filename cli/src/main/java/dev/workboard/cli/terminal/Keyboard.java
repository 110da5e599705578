package dev.workboard.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.client.CommandFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import org.jline.terminal.Attributes;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** The terminal behind standard input. Only this class uses JLine, so a command that reads nothing does not load it. */
public final class Keyboard {
    private Keyboard() {}

    /** Whether a person types this input. Java itself cannot tell. */
    public static boolean isBehind(InputStream input) {
        try {
            return input.equals(System.in)
                    && TerminalProvider.load(TerminalBuilder.PROP_PROVIDER_JNI).isSystemStream(SystemStream.Input);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** A terminal hands over a line only at its Enter, unless it is taken out of that mode for a moment. */
    public static void dropUnfinishedLine() {
        try (org.jline.terminal.Terminal keyboard = open()) {
            Attributes byCharacter = keyboard.getAttributes();
            byCharacter.setLocalFlag(Attributes.LocalFlag.ICANON, false);
            keyboard.setAttributes(byCharacter);
            System.in.readNBytes(System.in.available());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Asks for one line, which is not shown as it is typed. */
    public static String readHidden(String prompt, PrintWriter screen) throws IOException {
        try (org.jline.terminal.Terminal keyboard = open()) {
            keyboard.echo(false);
            screen.append(prompt).flush();
            String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
            screen.append('\n').flush();
            return requireNonNullElse(line, "");
        }
    }

    public static CommandFailure unreadable(IOException cause) {
        return new CommandFailure("Cannot read the terminal: " + cause.getMessage() + ".", cause);
    }

    /** JLine only sets the terminal's modes here, and puts them back when it is closed. It writes nothing, and leaves Ctrl-C alone. */
    private static org.jline.terminal.Terminal open() throws IOException {
        return TerminalBuilder.builder()
                .system(true)
                .systemOutput(TerminalBuilder.SystemOutput.ForcedSysErr)
                .provider(TerminalBuilder.PROP_PROVIDER_JNI)
                .type("ansi")
                .nativeSignals(false)
                .graphemeCluster(false)
                .build();
    }
}
