import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class TheatreTest {
    @Test
    @DisplayName("The last seat is sold once")
    void lastSeat() throws InterruptedException {
        Theatre theatre = new Theatre(1);
        boolean[] sold = new boolean[2];
        Thread north = new Thread(() -> sold[0] = theatre.book(), "north");
        Thread south = new Thread(() -> sold[1] = theatre.book(), "south");
        north.start();
        south.start();
        north.join();
        south.join();
        assertNotEquals(sold[0], sold[1]);
    }
}
