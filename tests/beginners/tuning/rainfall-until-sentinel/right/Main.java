import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int total = 0;
        int days = 0;
        System.out.print("Rain in mm (-1 to stop): ");
        int rain = sc.nextInt();
        while (rain != -1) {
            total = total + rain;
            days++;
            System.out.print("Rain in mm (-1 to stop): ");
            rain = sc.nextInt();
        }
        if (days == 0) {
            System.out.println("No readings");
        } else {
            System.out.println(total + " mm fell in " + days + " days");
        }
    }
}
