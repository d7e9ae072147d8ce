import java.util.Scanner;

public class Main
{
  public static void main(String[] args)
  {
    Scanner sc = new Scanner(System.in);
    int square = 0;
    System.out.print("How many rolls? ");
    int rolls = sc.nextInt();
    for (int i = 0; i < rolls; i++)
    {
      System.out.print("Roll: ");
      int die = sc.nextInt();
      square += die;
      if (square == 4 || square == 9)
      {
        System.out.println("Ladder!");
        square += 10;
      }
      else if (square == 17 || square == 22)
      {
        System.out.println("Snake!");
        square -= 12;
      }
      System.out.println("You are on square " + square);
    }
  }
}
