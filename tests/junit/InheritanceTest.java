import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

interface ListContract<L extends List<String>> {
    L create();

    static Stream<String> words() {
        return Stream.of("a", "");
    }

    @Test
    default void startsEmpty() {
        assertTrue(create().isEmpty());
    }

    @ParameterizedTest
    @MethodSource("words")
    default void holdsOneLetter(String word) {
        assertEquals(1, word.length());
    }
}

abstract class HiddenBase {
    final List<String> log = new ArrayList<>();

    @BeforeEach
    public void setUp() {
        log.add("base");
    }

    @Test
    public void isSetUpOnce() {
        assertEquals(List.of("base"), log);
    }

    @Test
    void overriddenWithoutTheAnnotation() {}

    @Nested
    class Inherited {
        @Test
        void seesTheSubclass() {
            assertEquals("InheritanceTest", HiddenBase.this.getClass().getName());
        }
    }
}

public class InheritanceTest extends HiddenBase implements ListContract<ArrayList<String>> {
    @Override
    public ArrayList<String> create() {
        return new ArrayList<>();
    }

    @Override
    void overriddenWithoutTheAnnotation() {}

    static Stream<Arguments> rows() {
        return Stream.of(Arguments.argumentSet("widened", 1, 'a', "unused"), Arguments.of(2, 98, null));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void widensAndIgnoresExtras(long position, double code) {
        assertEquals(96 + position, code);
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 3", "2, 2, 5"})
    void takesAnAccessor(int first, ArgumentsAccessor row) {
        assertEquals(3, row.size());
        assertEquals(row.getInteger(2), first + row.get(1, Long.class).intValue());
    }
}
