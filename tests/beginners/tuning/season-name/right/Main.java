import java.util.Scanner;

public class Main {
    static String season(int month) {
        if (month == 12 || month == 1 || month == 2) {
            return "winter";
        } else if (month <= 5) {
            return "spring";
        } else if (month <= 8) {
            return "summer";
        } else {
            return "autumn";
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Month number: ");
        System.out.println("It is " + season(sc.nextInt()) + ".");
    }
}
