public class Tickets {
    static int price(int age) {
        if (age < 4) {
            return 0;
        }
        if (age < 18) {
            return 6;
        }
        if (age > 65) {
            return 8;
        }
        return 12;
    }
}
