import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;

class JupiterTest {
    @Retention(RetentionPolicy.RUNTIME)
    @Test
    @Tag("quick")
    @interface Quick {}

    final List<String> calls = new ArrayList<>();

    @BeforeEach
    void outerSetUp() {
        calls.add("outer");
    }

    @Quick
    @DisplayName("a composed annotation")
    void composed(TestInfo info) {
        assertEquals("a composed annotation [quick]", info.getDisplayName() + " " + info.getTags());
    }

    @Test
    void throwsAsItShould() {
        assertEquals("no", assertThrows(AssertionError.class, () -> fail("no")).getMessage());
    }

    @Test
    void gathersFailures() {
        assertAll(() -> assertTrue(true), () -> assertNull(""));
    }

    @Test
    void assertJ() {
        assertThat(List.of(1, 2)).hasSize(2).doesNotContain(3);
    }

    @Test
    void assertJFails() {
        assertThat("text").startsWith("x");
    }

    @Test
    void tooSlow() {
        assertTimeout(Duration.ofMillis(5), () -> Thread.sleep(50));
    }

    @Test
    void cutShort() {
        assertTimeoutPreemptively(Duration.ofMillis(20), () -> Thread.sleep(5000));
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MILLISECONDS)
    void timesOut() throws Exception {
        Thread.sleep(5000);
    }

    @Test
    @Disabled
    void disabled() {}

    @Test
    void assumes() {
        assumeTrue(false);
    }

    @Test
    void writes(@TempDir Path folder) throws Exception {
        assertEquals("text", Files.readString(Files.writeString(folder.resolve("a.txt"), "text")));
    }

    @Test
    void readsAResource() throws Exception {
        try (var stream = JupiterTest.class.getResourceAsStream("/table.csv")) {
            assertEquals('w', stream.read());
        }
    }

    @RepeatedTest(3)
    void repeated(RepetitionInfo info) {
        assertNotEquals(2, info.getCurrentRepetition());
    }

    @TestFactory
    Stream<DynamicTest> dynamic() {
        return Stream.of(1, 2).map(n -> DynamicTest.dynamicTest("is one", () -> assertEquals(1, n)));
    }

    @Nested
    class Inner {
        @BeforeEach
        void innerSetUp() {
            calls.add("inner");
        }

        @Test
        void outerComesFirst() {
            assertEquals(List.of("outer", "inner"), calls);
        }
    }

    @Nested
    @Disabled
    class Unwanted {
        @Test
        void neverRuns() {}
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
    class OneInstance {
        int count;

        @BeforeAll
        void start() {
            count = 10;
        }

        @Test
        @Order(2)
        void a() {
            assertEquals(11, count);
        }

        @Test
        @Order(1)
        void b() {
            assertEquals(10, count++);
        }
    }
}
