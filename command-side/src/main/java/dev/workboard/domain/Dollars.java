package dev.workboard.domain;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Converts money, which is stored as whole millionths of a dollar so that sums are exact. */
public final class Dollars {
    private static final int DIGITS = 6;

    private Dollars() {}

    public static long toMicros(double dollars) {
        return Math.round(dollars * 1e6);
    }

    public static @Nullable Double of(@Nullable Long micros) {
        return micros == null ? null : micros / 1e6;
    }

    /** Writes an amount for a sentence: with cents, and with smaller parts only if it has any. */
    public static String format(long micros) {
        BigDecimal amount = BigDecimal.valueOf(micros, DIGITS).stripTrailingZeros();
        return "$"
                + amount.setScale(Math.max(2, amount.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString();
    }
}
