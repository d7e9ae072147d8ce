import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Month (1-12): ");
        int month = sc.nextInt();
        System.out.print("Today's date: ");
        int today = sc.nextInt();

        int days = switch (month) {
            case 2 -> 28;
            case 4, 6, 9, 11 -> 30;
            default -> 31;
        };
        System.out.println((days - today) + " days left this month");
    }
}
