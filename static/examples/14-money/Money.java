import java.math.BigDecimal;

public class Money {
    public static void main(String[] args) {
        double roughly = 0;
        BigDecimal exactly = BigDecimal.ZERO;
        for (int coin = 0; coin < 10; coin++) {
            roughly += 0.10;
            exactly = exactly.add(new BigDecimal("0.10"));
        }
        System.out.println("With double:     " + roughly);
        System.out.println("With BigDecimal: " + exactly);
    }
}
