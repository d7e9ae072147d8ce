import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Departure time (HH:MM): ");
        String time = input.nextLine();
        System.out.print("Flight length in minutes: ");
        int length = input.nextInt();

        int h = Integer.parseInt(time.substring(0, 1));
        int m = Integer.parseInt(time.substring(3));
        int arrival = h * 60 + m + length;
        int arrHour = arrival / 60;
        int arrMin = arrival % 60;
        String note = "";
        if (arrHour >= 24) {
            note = " (next day)";
        }
        System.out.printf("Arrives at %02d:%02d%s%n", arrHour, arrMin, note);
    }
}
