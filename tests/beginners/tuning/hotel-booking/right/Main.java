import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.println("1) Single  2) Double  3) Family  4) Suite");
        System.out.print("Room type: ");
        int type = scan.nextInt();
        System.out.print("Nights: ");
        int nights = scan.nextInt();
        int rate = 0;
        String room = "";
        switch (type) {
            case 1:
                room = "Single";
                rate = 60;
                break;
            case 2:
                room = "Double";
                rate = 85;
                break;
            case 3:
                room = "Family";
                rate = 120;
                break;
            case 4:
                room = "Suite";
                rate = 200;
                break;
        }
        int cost = rate * nights;
        if (nights >= 7) cost -= rate;
        System.out.println(room + " room for " + nights + " night(s): $" + cost);
    }
}
