import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Hour (0-23): ");
        int hour = sc.nextInt();
        System.out.print("Minute: ");
        int minute = sc.nextInt();

        String suffix = "AM";
        if (hour >= 12) {
            suffix = "PM";
        }
        int h = hour % 12;
        if (h == 0) {
            h = 12;
        }
        System.out.printf("%d:%02d %s%n", h, minute, suffix);
    }
}
