// Offers the browser's time zone to the sign-up form. Without it, an account starts in UTC.
document.getElementById("id_time_zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone || "";
