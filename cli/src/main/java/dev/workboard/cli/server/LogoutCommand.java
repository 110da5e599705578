package dev.workboard.cli.server;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Login;
import picocli.CommandLine.Command;

@Command(description = "End the session that login has begun. Commands then use the data folder again.")
public final class LogoutCommand extends Subcommand {
    @Override
    protected void run() {
        Login login = Login.keptIn(folder()).orElseThrow(() -> new CommandFailure("You are not signed in.", null));
        folder().forgetLogin();
        try {
            login.end();
            terminal.print("Signed out of " + login.url() + ".");
        } catch (CommandFailure failure) {
            terminal.print(
                    "Forgot the session at " + login.url() + ". The server did not end it: " + failure.getMessage());
        }
    }
}
