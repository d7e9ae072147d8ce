import java.util.Arrays;

public class Dice {
    public static void main(String[] args) {
        System.out.println("Choose Roll.");
    }
}

class Roll {
    public static void main(String[] args) {
        System.out.print("rolling\r");
        System.out.println(Arrays.toString(args) + " \033[31m" + Math.random() + "\033[0m");
    }
}
