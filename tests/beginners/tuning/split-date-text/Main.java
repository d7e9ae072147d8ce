import java.util.Scanner;

public class Main
{
  public static void main(String[] args)
  {
    String[] months = {"January", "February", "March", "April", "May", "June", "July",
                       "August", "September", "October", "November", "December"};
    Scanner kbd = new Scanner(System.in);
    System.out.print("Date (dd/mm/yyyy): ");
    String date = kbd.nextLine();

    int day = Integer.parseInt(date.substring(0, 1));
    int month = Integer.parseInt(date.substring(3, 5));
    String year = date.substring(6);

    System.out.println(months[month] + " " + day + ", " + year);
  }
}
