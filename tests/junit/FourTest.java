import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.Assert.*;
import static org.junit.Assume.assumeTrue;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.*;
import org.junit.rules.*;
import org.junit.runner.RunWith;
import org.junit.runners.MethodSorters;
import org.junit.runners.Parameterized;

public class FourTest {
    public abstract static class Base {
        static final List<String> calls = new ArrayList<>();

        @Before
        public void first() {
            calls.clear();
            calls.add("base");
        }

        @Test
        public void inherited() {}
    }

    public static class Lifecycle extends Base {
        static int classSetUps;

        @BeforeClass
        public static void once() {
            classSetUps++;
        }

        @Before
        public void second() {
            calls.add("derived");
        }

        @Test
        public void superclassComesFirst() {
            assertThat(calls, contains("base", "derived"));
            assertEquals(1, classSetUps);
        }

        @Test
        public void hamcrestFails() {
            assertThat(1, greaterThan(2));
        }

        @Test(expected = RuntimeException.class)
        public void throwsASubclass() {
            throw new ArithmeticException();
        }

        @Test(expected = ArithmeticException.class)
        public void throwsAnother() {
            throw new IllegalStateException();
        }

        @Test(expected = ArithmeticException.class)
        public void throwsNothing() {}

        @Test(timeout = 100)
        public void sleepsTooLong() throws Exception {
            Thread.sleep(5000);
        }

        @Test(timeout = 100)
        public synchronized void waitsForEver() throws Exception {
            wait();
        }

        @Test(timeout = 20_000)
        public void sleepsALittle() throws Exception {
            Thread.sleep(5);
        }

        @Ignore("not yet")
        @Test
        public void ignored() {
            fail();
        }

        @Test
        public void assumes() {
            assumeTrue(false);
        }
    }

    public static class FailingTearDown {
        @After
        public void tearDown() {
            fail();
        }

        @Test
        public void passesByItself() {}
    }

    public static class FailingSetUp {
        @BeforeClass
        public static void setUp() {
            throw new IllegalStateException();
        }

        @Test
        public void neverRuns() {}
    }

    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class SharedStatics {
        static int count;

        @Test
        public void zebra() {
            assertEquals(1, count++);
        }

        @Test
        public void aardvark() {
            assertEquals(0, count++);
        }
    }

    @SuppressWarnings("deprecation")
    public static class WithRules {
        static boolean inside;

        @ClassRule
        public static final ExternalResource RESOURCE = new ExternalResource() {
            @Override
            protected void before() {
                inside = true;
            }
        };

        @Rule public final ExpectedException thrown = ExpectedException.none();
        @Rule public final TemporaryFolder folder = new TemporaryFolder();
        @Rule public final TestName name = new TestName();
        @Rule public final Timeout timeout = Timeout.seconds(20);

        @Test
        public void expects() {
            thrown.expectMessage("zero");
            throw new ArithmeticException("/ by zero");
        }

        @Test
        public void expectsInVain() {
            thrown.expect(ArithmeticException.class);
        }

        @Test
        public void knowsItsName() throws Exception {
            assertTrue(inside);
            assertEquals("knowsItsName", name.getMethodName());
            assertEquals(0, Files.size(folder.newFile().toPath()));
        }
    }

    @RunWith(Parameterized.class)
    public static class Squares {
        private final int root;
        private final int square;

        public Squares(int root, int square) {
            this.root = root;
            this.square = square;
        }

        @Parameterized.Parameters
        public static Object[][] rows() {
            return new Object[][] {{2, 4}, {3, 10}};
        }

        @Test
        public void squares() {
            assertEquals(square, root * root);
        }
    }

    @RunWith(Parameterized.class)
    public static class Words {
        @Parameterized.Parameter public String word;

        @Parameterized.Parameters
        public static List<String> words() {
            return List.of("a", "");
        }

        @Test
        public void hasLetters() {
            assertFalse(word.isEmpty());
        }
    }
}
